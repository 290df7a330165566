"""The seat of a program in any language, which speaks the line protocol."""

import numpy as np

from bj_bench.engine.rulesets.table import Moves
from bj_bench.engine.turn import Turn
from bj_bench.engine.view_arrays import ViewArrays

from ..entrants.entrant import as_text
from ..entrants.kinds import Program
from ..runtime.protocol import FaultCause
from ..sandbox.budget import TimeCheck
from . import line_protocol
from .confined import ConfinedSeat
from .seat import SeatContext


class ProgramSeat(ConfinedSeat):
    _launches = True
    _replies: line_protocol.Replies

    def __init__(self, player: Program, context: SeatContext) -> None:
        super().__init__(player, context)
        self._program = player
        self._actions = line_protocol.actions(context.batch.rules)

    def _load(self, check: TimeCheck) -> None:
        options = [f"--{name}={as_text(value)}" for name, value in self._context.params.items()]
        self._process.become([*self._program.words, *options], self._program.folder)
        ready = line_protocol.Replies(line_protocol.READY, count=1)
        greeting = line_protocol.greeting(self._context.batch.rules)
        self._process.exchange(greeting, ready.receive, check)

    def _play(self, turn: Turn, check: TimeCheck) -> None:
        self._replies = line_protocol.Replies(
            line_protocol.BETS if turn.is_for_bets else self._actions, count=turn.size
        )
        requests = line_protocol.requests(ViewArrays(self._context.batch, turn))
        self._process.exchange(requests, self._replies.receive, check)

    def _moves(self, turn: Turn) -> Moves:
        return np.array(self._replies.codes, np.int32)

    def _traceback(self) -> str:
        self._process.interrupt()
        return self._process.output_tail()

    def _advice(self, cause: FaultCause) -> str:
        if cause.kind == "time":
            return "; it must answer 'ready' to the first line, and flush its output"
        return super()._advice(cause)
