"""Where a match gets its moves from, and the seat of a built-in player."""

from typing import NamedTuple, Protocol

from bj_bench.engine.turn import Sitting, Turn
from bj_bench.harness.entrants import Entrant, built_in_module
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

    def prepare(self, decks_left: int) -> Failure | None:
        """Get ready for games that start from their first card. Say why not, if it cannot."""

    def ask(self, turn: Turn) -> Answers: ...

    def close(self) -> None: ...


class BuiltInSeat:
    """A built-in player is trusted, so it runs in the worker itself, with no limits."""

    def __init__(self, entrant: Entrant, sitting: Sitting) -> None:
        self.output = bytearray()
        self._decider = Decider(built_in_module(entrant.source), entrant.params, sitting)

    def prepare(self, decks_left: int) -> None:
        self._decider.forget_games()

    def ask(self, turn: Turn) -> Answers:
        sheet, failure = bytearray(turn.size), None
        try:
            self._decider.answer(turn, sheet)
        except Exception as error:
            failure = describe(error)
        return Answers(legal_moves(bytes(sheet)), failure)

    def close(self) -> None:
        self._decider.forget_games()


def legal_moves(sheet: bytes) -> bytes:
    """An answer sheet, up to the first entry that is not a move."""
    return sheet.removesuffix(sheet.lstrip(bytes([HIT, STAND])))
