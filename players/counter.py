"""Counts cards, and makes the most of each round, with no thought for the next."""

from bj_bench.engine import RANKS, Action, View, action_values


def decide(view: View) -> Action:
    return action_values(view).best


def insure(view: View) -> bool:
    """Insurance pays 2:1, so it gains if more than a third of the unseen cards are worth ten."""
    unseen = view.unseen
    return 3 * sum(unseen[rank] for rank in RANKS[9:]) > sum(unseen.values())
