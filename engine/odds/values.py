"""What each action is worth in one position."""

from typing import NamedTuple

from ..actions import Action

_ROUNDING = 1e-9


class ActionValues(NamedTuple):
    """What each action is worth, with the best play for the rest of the round."""

    hit: float
    stand: float

    @property
    def best(self) -> Action:
        """The better action. If they are equal, standing."""
        return Action.HIT if self.hit > self.stand + _ROUNDING else Action.STAND
