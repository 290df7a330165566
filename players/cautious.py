"""The baseline: stands on any total of 12 or more, soft ones too."""

from bj_bench.engine import Action, View


def decide(view: View) -> Action:
    return Action.HIT if view.total < 12 else Action.STAND
