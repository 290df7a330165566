"""The seat of a program in any language, which speaks the line protocol."""

import numpy as np

from bj_bench.engine.table import Moves
from bj_bench.engine.turn import Turn
from bj_bench.engine.view_arrays import ViewArrays
from bj_bench.harness.entrants import as_text
from bj_bench.harness.runtime.protocol import Failure
from bj_bench.harness.sandbox import lines
from bj_bench.harness.sandbox.policy import SandboxMode
from bj_bench.harness.sandbox.seat import ConfinedSeat, Watch


class ProgramSeat(ConfinedSeat):
    _launches = True
    _replies: lines.Replies

    def _load(self, watch: Watch) -> Failure | None:
        program = self._submission.program
        assert program is not None
        options = [f"--{name}={as_text(value)}" for name, value in self._entrant.params.items()]
        successor = {
            "words": [*program.words, *options],
            "folder": str(program.folder),
            "filtered": self._policy.mode is SandboxMode.FULL,
        }
        if failure := self._call(watch, "become", successor):
            return failure
        ready = lines.Replies(lines.READY, count=1)
        self._process.exchange(lines.greeting(self._sitting.rules), ready.receive, watch)
        return None

    def _play(self, turn: Turn, watch: Watch) -> None:
        self._replies = lines.Replies(
            lines.BETS if turn.is_for_bets else lines.MOVES, count=turn.size
        )
        requests = lines.requests(ViewArrays(self._sitting, turn))
        self._process.exchange(requests, self._replies.receive, watch)

    def _moves(self, turn: Turn) -> Moves:
        return np.array(self._replies.codes, np.int32)

    def _traceback(self) -> str:
        self._process.interrupt()
        return self._process.last_words()

    def _advice(self, failure: Failure) -> str:
        if failure.kind == "time":
            return "; it must answer 'ready' to the first line, and flush its output"
        return super()._advice(failure)
