"""Where a match gets its moves from, and the seat of a built-in player."""

import time
from types import ModuleType
from typing import NamedTuple, Protocol

import numpy as np

from bj_bench.engine.table import Moves
from bj_bench.engine.turn import HIT, STAND, Sitting, Turn
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.limits import Usage
from bj_bench.harness.runtime.decider import Decider
from bj_bench.harness.runtime.failures import describe
from bj_bench.harness.runtime.protocol import SHARED_CALL, SHEET_WIDTH, Failure


class Answers(NamedTuple):
    """The moves for a turn's games, in order. They stop short at a game that failed."""

    moves: Moves
    failure: Failure | None = None
    player_lost: bool = False  # its process is gone, with its memory of the other games
    out_of_time: bool = False  # the whole batch's time is spent
    crowded: bool = False  # it ran out of memory while holding some for other games
    unsure: bool = False  # it failed on many games at once, and will now be asked one by one


class Seat(Protocol):
    output: bytearray  # what the player has printed
    usage: Usage  # complete once the seat is closed
    reads_logs: bool  # or only the hand and the up card

    def prepare(self, decks_left: int) -> Failure | None:
        """Get ready for games that start from their first card. Say why not, if it cannot."""

    def ask(self, turn: Turn) -> Answers: ...

    def close(self) -> None: ...


class TrustedSeat:
    """A trusted player runs in this very process, with no limits."""

    reads_logs = True

    def __init__(self, module: ModuleType, entrant: Entrant, sitting: Sitting) -> None:
        self.output = bytearray()
        self.usage = Usage()
        self._decider = Decider(module, entrant.params, sitting)

    def prepare(self, decks_left: int) -> None:
        self._decider.forget_games()

    def ask(self, turn: Turn) -> Answers:
        sheet, failure, began = bytearray(sheet_size(turn)), None, time.process_time()
        try:
            self._decider.answer(turn, sheet)
        except Exception as error:
            failure = describe(error)
        self.usage.seconds += time.process_time() - began
        return Answers(read_moves(bytes(sheet), turn), failure)

    def close(self) -> None:
        self._decider.forget_games()


def sheet_size(turn: Turn) -> int:
    return turn.size * (SHEET_WIDTH if turn.is_for_bets else 1)


def read_moves(sheet: bytes, turn: Turn) -> Moves:
    """An answer sheet, up to the first entry that is not a move."""
    if not turn.is_for_bets:
        return np.frombuffer(sheet.removesuffix(sheet.lstrip(bytes([HIT, STAND]))), np.uint8)
    bets = np.frombuffer(sheet, np.int32)
    return bets if (bets > 0).all() else bets[: np.argmin(bets > 0)]


def in_shared_call(sheet: bytes, turn: Turn) -> bool:
    entries = np.frombuffer(sheet, np.int32 if turn.is_for_bets else np.int8)
    return SHARED_CALL in entries[len(read_moves(sheet, turn)) :][:1]
