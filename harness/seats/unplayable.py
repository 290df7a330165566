"""The seat of an entry that could not be read."""

from bj_bench.engine.turn import Turn

from ..entrants.kinds import Unplayable
from ..runtime.protocol import FaultCause
from .seat import Answers, Seat, SeatContext, could_not_start


class UnplayableSeat(Seat):
    def __init__(self, player: Unplayable, context: SeatContext) -> None:
        super().__init__(context)
        self._cause = FaultCause("start", player.code, player.reason, player.traceback)

    def prepare(self, decks_left: int) -> FaultCause:
        return could_not_start(self._cause)

    def ask(self, turn: Turn) -> Answers:
        raise AssertionError("a player that could not start is never asked")
