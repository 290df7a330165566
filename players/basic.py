"""The casino's chart for hitting and standing, known as basic strategy."""

from bj_bench.engine import Action, View


def decide(view: View) -> Action:
    if view.soft:
        stand_on = 18 if view.up_value <= 8 else 19
    elif view.up_value >= 7:
        stand_on = 17
    else:
        stand_on = 12 if view.up_value >= 4 else 13
    return Action.HIT if view.total < stand_on else Action.STAND
