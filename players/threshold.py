"""Stands on any total of `limit` or more. With the default, it plays as the croupier does."""

from bj_bench.engine import Action, View


class Player:
    def __init__(self, limit: int = 17) -> None:
        if not isinstance(limit, int):
            raise TypeError(f"limit must be a whole number, not {limit!r}")
        self.limit = limit

    def decide(self, view: View) -> Action:
        return Action.HIT if view.total < self.limit else Action.STAND
