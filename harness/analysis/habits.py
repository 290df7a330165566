"""A player's mistakes, grouped into the habits that cost it most."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from bj_bench.engine import Action, Rules
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.game import open_table
from bj_bench.engine.rulesets.moves import MoveRecord

from ..core.metrics import Metric
from .decisions import Decision, hand_name, recorded_moves, valued

MOST_CARDS = 200 * PACK_SIZE  # valuing a decision takes about a millisecond
_END_OF_DECK = 10  # with fewer cards left, they matter more than the up card does
_NEGLIGIBLE = 0.002  # for each deck


@dataclass(frozen=True)
class Habit:
    description: str  # such as "stands on hard 12 against 7 to A"
    cost: float  # in the metric, for each deck
    mistakes: int  # how often the other action was worth more
    times: int  # how often it did this at all


class Habits:
    def __init__(self, rules: Rules, metric: Metric) -> None:
        self._rules, self._metric = rules, metric
        self._costs: dict[str, list[float]] = {}
        self._decks = self._cards = 0

    def add(
        self, decks: Decks, record: MoveRecord | None, is_forfeited: Callable[[int], bool]
    ) -> None:
        """Look at a batch's finished games, until enough have been seen."""
        width = decks.cards.shape[1]
        finished = (row for row in range(len(decks)) if not is_forfeited(row))
        rows = list(islice(finished, math.ceil(max(MOST_CARDS - self._cards, 0) / width)))
        if record is None or not rows:
            return
        decks, record = decks.part(0, rows[-1] + 1), record[: rows[-1] + 1]
        moves = recorded_moves(open_table(decks, self._rules), decks, record, rows)
        for _, decision in valued(moves, self._metric):
            self._costs.setdefault(_describe(decision), []).append(decision.cost)
        self._decks, self._cards = self._decks + len(rows), self._cards + len(rows) * width

    def total_cost(self) -> float | None:
        """Of all its mistakes, for each deck. None if it finished no game."""
        return sum(map(sum, self._costs.values())) / self._decks if self._decks else None

    def costliest(self) -> list[Habit]:
        habits = [
            Habit(description, sum(costs) / self._decks, sum(map(bool, costs)), len(costs))
            for description, costs in self._costs.items()
        ]
        habits.sort(key=lambda habit: -habit.cost)
        return [habit for habit in habits if habit.cost >= _NEGLIGIBLE]


def _describe(decision: Decision) -> str:
    view, verb = decision.view, "hits" if decision.action is Action.HIT else "stands on"
    hand = hand_name(view)
    if view.cards_left < _END_OF_DECK:
        return f"{verb} {hand} with fewer than {_END_OF_DECK} cards left"
    return f"{verb} {hand} against {'2 to 6' if view.up_value <= 6 else '7 to A'}"
