"""A player's chart: what it did with each hand against each up card."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bj_bench.engine import VALUES, Action, View
from bj_bench.engine.actions import ACTION_OF_CODE
from bj_bench.engine.cards import BLACKJACK
from bj_bench.engine.rulesets.hands import Games
from bj_bench.engine.rulesets.table import Moves, Table

LETTERS = {Action.HIT: "H", Action.STAND: "S"}

_UP_VALUES = np.array(list(VALUES.values()))
_SHAPE = 2, BLACKJACK, 12, max(ACTION_OF_CODE) + 1  # by soft, total, up value and action


class ChartCell(NamedTuple):
    action: Action | None  # the commonest; None if it never answered
    percentage: int  # of that action; it reads 100 only for always
    faulted: bool


class MoveCounts:
    def __init__(self) -> None:
        self._counts = np.zeros(_SHAPE, np.intp)
        self._faults: set[tuple[int, int, int]] = set()

    def note(self, table: Table, games: Games, actions: Moves) -> None:
        soft, total, up = table.player.soft(games), table.player.total(games), table.up_card[games]
        cells = np.ravel_multi_index((soft, total, _UP_VALUES[up], actions), _SHAPE)
        self._counts += np.bincount(cells, minlength=self._counts.size).reshape(_SHAPE)

    def note_fault(self, view: View) -> None:
        self._faults.add((view.soft, view.total, view.up_value))

    def rows(self) -> Iterator[tuple[str, list[ChartCell]]]:
        """Each hand, against 2 to 10 and the ace."""
        for soft, name, least in ((0, "hard", 4), (1, "soft", 12)):
            for total in range(least, BLACKJACK):
                yield f"{name} {total}", [self._cell((soft, total, up)) for up in range(2, 12)]

    def _cell(self, place: tuple[int, int, int]) -> ChartCell:
        counts = self._counts[place].tolist()
        most, times = max(counts), sum(counts)
        percentage = 100 if most == times else min(round(100 * most / times), 99)
        action = ACTION_OF_CODE[counts.index(most)] if times else None
        return ChartCell(action, percentage, place in self._faults)
