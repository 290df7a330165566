"""The limits on a player's time."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..core.limits import TICK
from ..runtime.exceptions import FaultError
from ..runtime.protocol import FaultCause

if TYPE_CHECKING:  # a run of charts and built-in players need not import psutil
    from .clock import Clock


# One decision may borrow this much from the other decks' time. Without such a cap, a player
# that hangs would be given the whole batch's.
BORROWABLE_SECONDS = 2

TimeCheck = Callable[[], None]  # raises once the player is out of time

# The limit that the user can raise, for each code that has one.
_LIMITS = {
    "slow_start": "start_seconds",
    "slow_decision": "deck_seconds",
    "slow_decks": "deck_seconds",
    "scratch": "scratch_mb",
}


class OverLimitError(FaultError):
    def __init__(self, message: str, *, kind: str = "time", code: str = "") -> None:
        code = code or kind
        details = {"limit": _LIMITS[code]} if code in _LIMITS else {}
        super().__init__(FaultCause(kind, code, message, details=details))

    @property
    def pooled(self) -> bool:
        """Whether the batch was too slow as a whole, so that no single deck is to blame."""
        return self.cause.code == "slow_decks"


def time_limit(clock: "Clock", seconds: float, error: OverLimitError | None = None) -> TimeCheck:
    """Make a check that raises once `seconds` more are used. The default error is a slow start."""
    clock.read()
    deadline = clock.seconds + seconds

    def check() -> None:
        if clock.seconds > deadline:
            message = f"took more than {seconds:g} s (limits.start_seconds)"
            raise error or OverLimitError(message, code="slow_start")

    return check


class TimeBudget:
    """One batch's time: `deck_seconds` for each deck, pooled, with a cap on any one decision."""

    def __init__(self, deck_seconds: float) -> None:
        self._deck_seconds = deck_seconds
        self._borrowable: float = BORROWABLE_SECONDS
        self._slowest = 0.0  # of the decisions that were finished
        self._clock: Clock | None = None  # while it runs
        self._reading = self._deadline = self._decision_began = 0.0
        self.spent = 0.0
        self._decision: tuple[int, int] | None = None

    def start(self, clock: "Clock", decks: int | None) -> None:
        """Start charging this clock to a new pool for `decks` decks, or to the old pool if None."""
        if decks is not None:
            self._deadline = self.spent + self._deck_seconds * decks
        clock.read()
        self._clock, self._reading = clock, clock.seconds
        self._decision, self._decision_began = None, self.spent

    def pause(self) -> None:
        if self._clock:
            self._clock.read()
            self._catch_up()
        self._clock = None

    def check(self, decision: tuple[int, int]) -> None:
        """Raise if a limit is passed. `decision` identifies the decision being made."""
        now = self._catch_up()
        taken, longest = now - self._decision_began, self._deck_seconds + self._borrowable
        if decision != self._decision:
            # The pool is checked between decisions only, so that a hang costs just its own deck.
            self._decision, self._decision_began = decision, now
            self._slowest = max(self._slowest, taken)
            self._check_pool()
        elif taken > longest:
            # Once it has hung, a player may borrow little more than it has been seen to need.
            self._borrowable = min(BORROWABLE_SECONDS, 2 * self._slowest + 5 * TICK)
            message = "took too long over one decision (limits.deck_seconds)"
            raise OverLimitError(message, code="slow_decision")

    def forgive_hang(self) -> None:
        """Restore the time that may be borrowed, as what seemed one decision may have been many."""
        self._borrowable = BORROWABLE_SECONDS

    def charge_reimport(self, seconds: float) -> None:
        """Charge a start after the first, which was free. Raise if the pool is now spent."""
        self.spent += seconds
        self._check_pool(", counting the time to start it anew for each game")

    def _check_pool(self, detail: str = "") -> None:
        if self.spent > self._deadline:
            message = f"took more than {self._deck_seconds:g} s a deck (limits.deck_seconds)"
            raise OverLimitError(message + detail, code="slow_decks")

    def _catch_up(self) -> float:
        if self._clock:
            self.spent += self._clock.seconds - self._reading
            self._reading = self._clock.seconds
        return self.spent
