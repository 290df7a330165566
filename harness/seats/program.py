"""The seat of a program in any language, which speaks the line protocol."""

from contextlib import suppress

import numpy as np

from bj_bench.engine.rulesets.table import Moves
from bj_bench.engine.turn import Turn

from ..entrants.entrant import as_text
from ..entrants.kinds import Program
from ..runtime.protocol import MAX_TRACEBACK, FaultCause
from ..sandbox.budget import OverLimitError, TimeCheck, time_limit
from ..sandbox.process import ChannelError
from ..sandbox.runtimes import with_memory_options, with_room_to_reserve
from . import line_protocol
from .advice import NO_PROGRAMS
from .confined import ConfinedSeat
from .seat import SeatContext, could_not_start

_SECONDS_TO_FINISH = 0.5


class ProgramSeat(ConfinedSeat):
    _launches = True
    _replies: line_protocol.Replies
    _said_instead = ""  # what the program printed in place of `ready`

    def __init__(self, player: Program, context: SeatContext) -> None:
        super().__init__(player, context)
        self._program = player
        self._limits = with_room_to_reserve(player.words, context.limits)

    def prepare(self, decks_left: int) -> FaultCause | None:
        if not self._sandbox.can_run(self._program.words):
            return could_not_start(NO_PROGRAMS)
        return super().prepare(decks_left)

    def _load(self, check: TimeCheck) -> None:
        options = [f"--{name}={as_text(value)}" for name, value in self._context.params.items()]
        words = with_memory_options(self._program.words, self._context.limits)
        self._process.become([*words, *options], self._program.folder)
        ready = line_protocol.Replies(line_protocol.READY, count=1)
        greeting = line_protocol.greeting(self._context.batch.rules)
        try:
            self._process.exchange(greeting, ready.receive, check)
        except OverLimitError as error:
            if error.cause.code == "slow_start":
                remedy = "it must answer 'ready' to the first line, and flush its output"
                error.cause = error.cause.with_remedy(remedy)
            raise
        except ChannelError:
            self._said_instead = self._read_on(ready.last_chunk)
            raise
        insures = ready.codes == [line_protocol.READY_TO_INSURE]
        self.questions = ("decide", "bet", "insure") if insures else ("decide", "bet")

    def _play(self, turn: Turn, check: TimeCheck) -> None:
        batch = self._context.batch
        vocabulary = line_protocol.vocabulary(turn, batch.rules)
        self._replies = line_protocol.Replies(vocabulary, count=turn.size)
        self._process.exchange(line_protocol.requests(batch, turn), self._replies.receive, check)

    def _moves(self, turn: Turn) -> Moves:
        return np.array(self._replies.codes, np.int32)

    def _explain_loss(self, error: ChannelError | OverLimitError) -> FaultCause:
        cause = super()._explain_loss(error)
        if cause.code == "exited" and cause.details["status"] == "0":
            return cause.with_remedy("it must answer each line of its input, until that ends")
        return cause

    def _traceback(self) -> str:
        self._process.interrupt()
        return self._process.output_tail()

    def _after_a_bad_answer(self) -> str:
        errors = self._traceback()
        return f"{self._said_instead}\n{errors}".strip() if self._said_instead else ""

    def _read_on(self, beginning: bytes) -> str:
        """Read the rest of a bad first answer. Java says there, at length, why it cannot start."""
        said = bytearray(beginning)

        def keep(chunk: bytes) -> bool:
            said.extend(chunk)
            return len(said) > MAX_TRACEBACK

        self._process.close_input()
        with suppress(ChannelError, OverLimitError):
            self._process.exchange(b"", keep, time_limit(self._process.clock, _SECONDS_TO_FINISH))
        return said[:MAX_TRACEBACK].decode(errors="replace").strip()
