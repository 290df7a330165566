"""A seat for debugging one's own player: in this process, unconfined, from its original files."""

import os
from bdb import BdbQuit

from bj_bench.engine.turn import Sitting, Turn
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.limits import Usage
from bj_bench.harness.runtime.failures import describe
from bj_bench.harness.runtime.loader import forget_submission, import_submission
from bj_bench.harness.runtime.protocol import Failure
from bj_bench.harness.seat import Answers, TrustedSeat


class DebugSeat:
    _seat: TrustedSeat
    reads_logs = True

    def __init__(self, entrant: Entrant, sitting: Sitting) -> None:
        self.output = bytearray()
        self.usage = Usage()
        self._entrant = entrant
        self._sitting = sitting
        self._path = os.path.abspath(entrant.source)
        self._home = os.getcwd()

    def prepare(self, decks_left: int) -> Failure | None:
        forget_submission(self._path)
        try:
            self._seat = TrustedSeat(import_submission(self._path), self._entrant, self._sitting)
        except Exception as error:
            failure = _unless_quit(describe(error))
            return Failure("start", f"could not start: {failure.message}", failure.traceback)
        return None

    def ask(self, turn: Turn) -> Answers:
        answers = self._seat.ask(turn)
        return answers._replace(failure=answers.failure and _unless_quit(answers.failure))

    def close(self) -> None:
        forget_submission(self._path)
        os.chdir(self._home)


def _unless_quit(failure: Failure) -> Failure:
    """Quitting the debugger is no fault of the player's: it ends the command."""
    if failure.message.endswith(BdbQuit.__name__):
        raise KeyboardInterrupt
    return failure
