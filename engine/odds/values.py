"""What each action is worth in one position."""

from math import inf
from typing import NamedTuple, Self

from ..actions import Action

NOT_OFFERED = -inf
ROUNDING = 1e-9  # values that differ by less are equal


class ActionValues(NamedTuple):
    """What each action is worth, with the best play for the rest of the round."""

    hit: float
    stand: float

    @property
    def offered(self) -> dict[Action, float]:
        """The value of each action on offer, by action."""
        named = zip(self._fields, self, strict=True)
        return {Action(name): value for name, value in named if value != NOT_OFFERED}

    @property
    def best(self) -> Action:
        """The action that is worth most. A tie goes to standing, or else to the earlier field."""
        good_enough = max(self) - ROUNDING
        if self.stand >= good_enough:
            return Action.STAND
        return next(action for action, value in self.offered.items() if value >= good_enough)

    def times(self, bet: float) -> Self:
        """Return the values in money, for this opening bet."""
        return type(self)(*(bet * value for value in self))


class _FiveValues(NamedTuple):
    hit: float
    stand: float
    double: float
    split: float
    surrender: float


class CasinoValues(_FiveValues, ActionValues):  # type: ignore[misc]  # the longer tuple comes first
    """The values of all five actions. An action that is not on offer is worth minus infinity."""

    __slots__ = ()
