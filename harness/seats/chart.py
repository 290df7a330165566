"""The seat of a strategy chart. It has no code, so it needs no sandbox."""

import time
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import VALUES, Rules
from bj_bench.engine.actions import SPLIT
from bj_bench.engine.cards import BLACKJACK, RANKS
from bj_bench.engine.turn import Turn

from ..entrants.chart_cells import ChartCells, Preferences, cell_for, chosen
from ..entrants.kinds import Chart
from .seat import Answers, Seat, SeatContext

_POSITIONS = 2 * BLACKJACK * len(RANKS)  # hard or soft, the total, and the up card


class ChartSeat(Seat):
    reads_logs = False
    questions = ("decide",)

    def __init__(self, chart: Chart, context: SeatContext) -> None:
        super().__init__(context)
        self._moves = _move_table(chart.cells, context.batch.rules)

    def ask(self, turn: Turn) -> Answers:
        began, columns = time.process_time(), (turn.soft, turn.totals, turn.up_ranks, turn.offers)
        soft, total, up_rank, offers = (np.frombuffer(column, np.uint8) for column in columns)
        places = (soft * BLACKJACK + total).astype(np.uint16) * len(RANKS) + up_rank
        if turn.offers:
            moves = self._moves.take(offers.astype(np.uint16) * np.uint16(_POSITIONS) + places)
        else:
            moves = self._moves[-1].take(places)
        self.usage.seconds += time.process_time() - began
        return Answers(moves)


def _move_table(cells: ChartCells, rules: Rules) -> NDArray[np.uint8]:
    """Tabulate the moves, with a column for each position and a row for each set of offers."""
    codes = rules.spec.codes
    distinct: dict[Preferences, int] = {}

    @cache
    def numbered_cells(may_split: bool) -> NDArray[np.intp]:
        cell = partial(cell_for, cells, may_split=may_split)
        return np.array(
            [
                distinct.setdefault(cell(total, soft, up), len(distinct))
                for soft in (False, True)
                for total in range(BLACKJACK)
                for up in VALUES.values()
            ]
        )

    def row(offers: int) -> NDArray[np.uint8]:
        numbers = numbered_cells(bool(offers >> SPLIT & 1))
        offered = [action for action, code in codes.items() if offers >> code & 1]
        return np.array([codes[chosen(cell, offered, rules)] for cell in distinct], "u1")[numbers]

    return np.array([row(offers) for offers in range(2 << max(codes.values()))])
