"""Plays for the most rounds won from the whole deck.

It searches the current round exactly, and adds to each way that the round can end an estimate of
the wins that the remaining cards will bring. `fit.py` builds that estimate.
"""

from bj_bench.engine import Action, View, action_values

from .later import later_wins


def decide(view: View) -> Action:
    return action_values(view, later_wins(view.rules)).best
