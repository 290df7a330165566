"""The fault rule: a fault forfeits its deck, and too many forfeit the rest."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .limits import Limits


@dataclass(frozen=True, order=True)
class Fault:
    """Why a player forfeited a deck. Decks and rounds count from 1."""

    deck: int
    round: int
    kind: str
    message: str
    traceback: str
    lost_process: bool = False  # the player had to be started again, and shown its other games
    position: str = ""  # what the player was asked, under rules whose offers vary by the hand
    code: str = ""  # what happened, more exactly than `kind`; empty if an old run did not record it
    details: dict[str, str] = field(default_factory=dict, compare=False)
    remedy: str = ""  # what to do about it; `message` ends with this too, unless a move was refused

    @property
    def problem(self) -> str:
        """The message without the remedy."""
        return self.message.removesuffix(f"; {self.remedy}") if self.remedy else self.message

    @property
    def explanation(self) -> str:
        """The problem and then any remedy. This is the text for a report to show."""
        return f"{self.problem}; {self.remedy}" if self.remedy else self.message


class FaultRule:
    """Counts one player's faults in deck order, to decide when it is disqualified.

    Faults that cost little to play on from disqualify only if they are frequent too, so that the
    length of a run does not decide a player's score.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._faults = self._costly_faults = 0

    def disqualifies(self, fault: Fault) -> bool:
        """Count the next fault, and return whether it puts the player out."""
        self._faults += 1
        self._costly_faults += fault.lost_process or fault.kind not in ("exception", "illegal")
        too_frequent = self._faults > self._limits.fault_rate * fault.deck
        counting = self._faults if too_frequent else self._costly_faults
        return fault.kind in ("start", "unsupported") or counting >= self._limits.faults


def disqualifying(faults: Iterable[Fault], limits: Limits) -> Fault | None:
    """Return the fault that disqualifies a player, if these faults are enough by themselves."""
    in_order = sorted(faults, key=lambda fault: fault.deck)
    return next(filter(FaultRule(limits).disqualifies, in_order), None)
