"""The seats of code that runs in this very process, with no sandbox and no limits."""

import os
import time
from bdb import BdbQuit

from bj_bench.engine.turn import Turn

from ..entrants.kinds import BuiltIn, DebuggedModule
from ..runtime.decider import Decider
from ..runtime.exceptions import describe
from ..runtime.loader import forget_submission, import_submission, working_directory
from ..runtime.protocol import FaultCause
from .seat import Answers, Seat, SeatContext, could_not_start
from .sheet import read_moves, sheet_size


class TrustedSeat(Seat):
    _decider: Decider

    def ask(self, turn: Turn) -> Answers:
        sheet, cause, began = bytearray(sheet_size(turn)), None, time.process_time()
        try:
            self._decider.answer(turn, sheet)
        except Exception as error:
            cause = _describe(error)
        self.usage.seconds += time.process_time() - began
        return Answers(read_moves(bytes(sheet), turn, self._context.batch.rules), cause)


class BuiltInSeat(TrustedSeat):
    def __init__(self, player: BuiltIn, context: SeatContext) -> None:
        super().__init__(context)
        self._decider = Decider(player.module(), context.params, context.batch)
        self.questions = self._decider.questions

    def prepare(self, decks_left: int) -> None:
        self._decider.forget_games()

    def close(self) -> None:
        self._decider.forget_games()


class DebugSeat(TrustedSeat):
    def __init__(self, player: DebuggedModule, context: SeatContext) -> None:
        super().__init__(context)
        self._path, self._inner = os.path.abspath(player.path), player.inner
        self._home = os.getcwd()

    def prepare(self, decks_left: int) -> FaultCause | None:
        forget_submission(self._path)
        try:
            os.chdir(working_directory(self._path, self._inner))
            module, self.notes = import_submission(self._path, self._inner)
            self._decider = Decider(module, self._context.params, self._context.batch)
        except Exception as error:
            return could_not_start(_describe(error))
        self.questions = self._decider.questions
        return None

    def close(self) -> None:
        forget_submission(self._path)
        os.chdir(self._home)


def _describe(error: Exception) -> FaultCause:
    """Describe an exception. Quitting the debugger is no fault, and ends the command."""
    if isinstance(error, BdbQuit):
        raise KeyboardInterrupt
    return describe(error)
