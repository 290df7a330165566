"""What a seat must provide, and what it is told."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from bj_bench.engine.rulesets.table import Moves
from bj_bench.engine.turn import BatchInfo, Turn

from ..core.limits import Limits, Usage
from ..runtime.protocol import QUESTIONS, FaultCause
from ..sandbox.interface import Sandbox


class PlayMode(NamedTuple):
    lockstep: bool = True  # many games at once
    reimport: bool = False  # it is loaded anew for each game
    steady_random: bool = False  # its global random numbers depend on the position alone


class SeatContext(NamedTuple):
    batch: BatchInfo
    params: dict[str, Any]
    mode: PlayMode
    limits: Limits
    sandbox: Sandbox | None  # None when no player needs one


class Blame(Enum):
    """What a fault is charged to. After any but `GAME`, the player's process is gone."""

    GAME = auto()  # the first game that was left unanswered
    GAME_AND_PROCESS = auto()  # that game, and the player has forgotten the other games too
    BATCH = auto()  # the whole batch's time is spent
    CROWDING = auto()  # it ran out of memory or scratch space while holding some for other games
    SHARED_CALL = auto()  # one call for many games failed; they will now be asked one by one


class Answers(NamedTuple):
    """The moves for a turn's games, in order. They stop short at a fault."""

    moves: Moves
    cause: FaultCause | None = None
    blame: Blame = Blame.GAME


class Seat(ABC):
    reads_logs = True  # False if the player needs only the hand and the up card
    counts_cards = False  # True if it needs the unseen cards, even without the logs
    # The questions that the player answers, known after `prepare`. The rest get default answers.
    questions: Collection[str] = QUESTIONS
    notes: Sequence[str] = ()  # for the player's author, on how it was loaded

    def __init__(self, context: SeatContext) -> None:
        self.output = bytearray()  # what the player has printed
        self.usage = Usage()  # complete once the seat is closed
        self._context = context

    def prepare(self, decks_left: int) -> FaultCause | None:
        """Get ready for games that start from their first card, or return why the player cannot.

        A `time` fault means that the whole batch's time is spent.
        """
        return None

    @abstractmethod
    def ask(self, turn: Turn) -> Answers: ...

    def close(self) -> None:  # noqa: B027 - most seats hold nothing
        """Release whatever the seat holds."""


def could_not_start(cause: FaultCause) -> FaultCause:
    """Turn any cause into a failure to start. Its code still says what went wrong."""
    details = {**cause.details, "reason": cause.message}
    return cause._replace(
        kind="start", message=f"could not start: {cause.message}", details=details
    )
