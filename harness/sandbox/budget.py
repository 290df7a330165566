"""The limits on a player's time."""

from collections.abc import Callable

from bj_bench.harness.sandbox.clock import Clock

# One decision may borrow this much from the other decks' time. Without such a cap, a player
# that hangs would be given the whole batch's.
BORROWABLE_SECONDS = 2


class OutOfTimeError(Exception):
    def __init__(self, message: str, *, pooled: bool = False) -> None:
        super().__init__(message)
        self.pooled = pooled  # the batch was too slow as a whole, so no one deck is to blame


def start_watch(clock: Clock, seconds: float) -> Callable[[], None]:
    """A check that raises once `seconds` more have been used."""
    clock.read(kept_waiting=False)
    deadline = clock.seconds + seconds

    def check() -> None:
        if clock.seconds > deadline:
            raise OutOfTimeError(f"took more than {seconds:g} s (limits.start_seconds)")

    return check


class Budget:
    """`deck_seconds` for each deck, pooled, with a cap on any one decision."""

    def __init__(self, clock: Clock, deck_seconds: float, decks: int) -> None:
        clock.read(kept_waiting=False)
        self._clock = clock
        self._deck_seconds = deck_seconds
        self._deadline = clock.seconds + deck_seconds * decks
        self._decision: tuple[int, int] | None = None
        self._decision_began = clock.seconds

    def check(self, decision: tuple[int, int]) -> None:
        """Raise if a limit is passed. `decision` tells the one being made from every other."""
        now, longest = self._clock.seconds, self._deck_seconds + BORROWABLE_SECONDS
        if decision == self._decision:
            if now - self._decision_began > longest:
                raise OutOfTimeError(f"took more than {longest:g} s over one decision")
            return
        # The pool is checked between decisions only, so that a hang costs just its own deck.
        self._decision, self._decision_began = decision, now
        if now > self._deadline:
            message = f"took more than {self._deck_seconds:g} s a deck (limits.deck_seconds)"
            raise OutOfTimeError(message, pooled=True)
