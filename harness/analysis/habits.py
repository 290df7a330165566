"""A player's mistakes, grouped into the habits that cost it most."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from bj_bench.engine import Rules
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.game import open_table
from bj_bench.engine.rulesets.moves import MoveRecord

from ..core.metrics import Metric
from .decisions import Decision, recorded_moves, valued
from .mistakes import by_action, by_better_action

MOST_CARDS = 200 * PACK_SIZE  # valuing a decision takes about a millisecond
_NEGLIGIBLE = 0.002  # a habit that costs less for each deck is not reported


@dataclass(frozen=True)
class Habit:
    description: str  # such as "stands on hard 12 against 7 to A"
    cost: float  # in the metric, for each deck
    mistakes: int  # how often another action was worth more
    times: int  # how often the player did this, rightly or wrongly


class Habits:
    def __init__(self, rules: Rules, metric: Metric) -> None:
        self._rules, self._metric = rules, metric
        self._decisions: list[Decision] = []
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
        self._decisions += [decision for _, decision in valued(moves, self._metric)]
        self._decks, self._cards = self._decks + len(rows), self._cards + len(rows) * width

    def total_cost(self) -> float | None:
        """Return what all the mistakes cost for each deck, or None if no game was finished."""
        return sum(each.cost for each in self._decisions) / self._decks if self._decks else None

    def costliest(self) -> list[Habit]:
        sort = by_better_action if self._rules.spec.has_offers else by_action
        habits = [
            Habit(description, sum(costs) / self._decks, sum(map(bool, costs)), len(costs))
            for description, costs in sort(self._decisions).items()
        ]
        habits.sort(key=lambda habit: -habit.cost)
        return [habit for habit in habits if habit.cost >= _NEGLIGIBLE]
