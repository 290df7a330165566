"""The seat of a strategy chart. It has no code, so it needs no sandbox."""

import time

import numpy as np

from bj_bench.engine import VALUES
from bj_bench.engine.cards import BLACKJACK, RANKS
from bj_bench.engine.rules import CHIP
from bj_bench.engine.turn import Turn
from bj_bench.harness.charts import SHAPE, Chart
from bj_bench.harness.limits import Usage
from bj_bench.harness.runtime.protocol import Failure
from bj_bench.harness.seat import Answers


class ChartSeat:
    reads_logs = False

    def __init__(self, chart: Chart) -> None:
        self.output = bytearray()
        self.usage = Usage()
        self._refusal = chart.refusal
        if not chart.refusal:
            by_value = np.frombuffer(chart.moves, np.uint8).reshape(SHAPE)
            self._moves = by_value[:, :, list(VALUES.values())].ravel()

    def prepare(self, decks_left: int) -> Failure | None:
        return Failure("start", f"could not start: {self._refusal}") if self._refusal else None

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

    def close(self) -> None:
        """It holds nothing."""
