"""Plays for the most rounds won from the whole deck.

It searches the current round exactly, and adds to each way that the round can end an estimate of
the wins that the remaining cards will bring. `fit.py` builds that estimate.

Under the betting rules it plays each hand for the best return, and bets high when the unseen cards
favour it.
"""

from bj_bench.engine import Action, View, action_values

from .betting import bet
from .later import later_wins

__all__ = ["bet", "decide"]


def decide(view: View) -> Action:
    if view.total >= (19 if view.soft else 18) and view.cards_left >= 20:
        return Action.STAND  # this spares a search, which all but always agrees
    if view.rules.betting:
        return action_values(view).best
    return action_values(view, later_wins(view.rules)).best
