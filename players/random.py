"""Tosses a coin."""

from bj_bench.engine import Action, View


def decide(view: View) -> Action:
    return view.rng.choice([Action.HIT, Action.STAND])
