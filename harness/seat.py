"""Where a match gets its moves from, and the seat of a built-in player."""

import time
from types import ModuleType
from typing import NamedTuple, Protocol

from bj_bench.engine.turn import Sitting, Turn
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.limits import Usage
from bj_bench.harness.runtime.decider import Decider
from bj_bench.harness.runtime.failures import describe
from bj_bench.harness.runtime.protocol import HIT, STAND, Failure


class Answers(NamedTuple):
    """The moves for a turn's games, in order. They stop short at a game that failed."""

    moves: bytes
    failure: Failure | None = None
    player_lost: bool = False  # its process is gone, with its memory of the other games
    out_of_time: bool = False  # the whole batch's time is spent
    crowded: bool = False  # it ran out of memory while holding some for other games


class Seat(Protocol):
    output: bytearray  # what the player has printed
    usage: Usage  # complete once the seat is closed

    def prepare(self, decks_left: int) -> Failure | None:
        """Get ready for games that start from their first card. Say why not, if it cannot."""

    def ask(self, turn: Turn) -> Answers: ...

    def close(self) -> None: ...


class TrustedSeat:
    """A trusted player runs in this very process, with no limits."""

    def __init__(self, module: ModuleType, entrant: Entrant, sitting: Sitting) -> None:
        self.output = bytearray()
        self.usage = Usage()
        self._decider = Decider(module, entrant.params, sitting)

    def prepare(self, decks_left: int) -> None:
        self._decider.forget_games()

    def ask(self, turn: Turn) -> Answers:
        sheet, failure, began = bytearray(turn.size), None, time.process_time()
        try:
            self._decider.answer(turn, sheet)
        except Exception as error:
            failure = describe(error)
        self.usage.seconds += time.process_time() - began
        return Answers(legal_moves(bytes(sheet)), failure)

    def close(self) -> None:
        self._decider.forget_games()


def legal_moves(sheet: bytes) -> bytes:
    """An answer sheet, up to the first entry that is not a move."""
    return sheet.removesuffix(sheet.lstrip(bytes([HIT, STAND])))
