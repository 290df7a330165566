"""Counts cards, and makes each round as likely won as it can, with no thought for the next."""

from bj_bench.engine import Action, View, action_values


def decide(view: View) -> Action:
    return action_values(view).best
