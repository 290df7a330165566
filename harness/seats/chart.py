"""The seat of a strategy chart. It has no code, so it needs no sandbox."""

import time

import numpy as np

from bj_bench.engine import VALUES
from bj_bench.engine.cards import BLACKJACK, RANKS
from bj_bench.engine.rules import CHIP
from bj_bench.engine.turn import Turn

from ..entrants.kinds import CHART_SHAPE, Chart
from .seat import Answers, Seat, SeatContext


class ChartSeat(Seat):
    reads_logs = False

    def __init__(self, chart: Chart, context: SeatContext) -> None:
        super().__init__(context)
        by_value = np.frombuffer(chart.moves, np.uint8).reshape(CHART_SHAPE)
        self._moves = by_value[:, :, list(VALUES.values())].ravel()

    def ask(self, turn: Turn) -> Answers:
        if turn.is_for_bets:
            return Answers(np.full(turn.size, CHIP))
        began, columns = time.process_time(), (turn.soft, turn.totals, turn.up_ranks)
        soft, total, up_rank = (np.frombuffer(column, np.uint8) for column in columns)
        moves = self._moves.take(
            (soft * BLACKJACK + total).astype(np.uint16) * len(RANKS) + up_rank
        )
        self.usage.seconds += time.process_time() - began
        return Answers(moves)
