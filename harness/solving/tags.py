"""What a system's tags say about the unseen cards."""

import math

import numpy as np

from bj_bench.engine.arrays import Counts, Floats
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.odds.draws import CARD_VALUES

from ..entrants.best_chart import full_shoe
from ..entrants.counting import System

SHARES = full_shoe(1) / PACK_SIZE  # of a full shoe, for each card value


class Tags:
    """A system's tags, in the order of `CARD_VALUES`.

    The tilt of some cards is how far their mean tag is from a full shoe's, in standard deviations
    of one card's tag.
    """

    def __init__(self, system: System) -> None:
        self.values: Floats = np.array([system.tags[value] for value in CARD_VALUES], float)
        self.start = system.start
        self.mean = float(SHARES @ self.values)
        self.deviation = math.sqrt(SHARES @ (self.values - self.mean) ** 2)
        self.standardised: Floats = (self.values - self.mean) / self.deviation

    def count(self, seen_sum: Floats, unseen: Counts) -> Counts:
        """Return the count, from the sum of the seen tags and the number of unseen cards."""
        if self.start is None:
            return (PACK_SIZE * seen_sum // np.maximum(unseen, 1)).astype(np.intp)
        return np.floor(self.start + seen_sum).astype(np.intp)

    def tilt(self, seen_sum: Floats, seen: Counts, shoe_size: int) -> Floats:
        """Return the tilt of the unseen cards."""
        return (seen * self.mean - seen_sum) / np.maximum(shoe_size - seen, 1) / self.deviation

    def shares_at(self, tilts: Floats) -> Floats:
        """Return the share that each value has on average, with a row for each tilt."""
        return SHARES * (1 + np.outer(tilts, self.standardised))

    def correlation(self, effects: Floats) -> float:
        """Correlate the tags with a number for each value, whose mean is zero."""
        return float(SHARES @ (effects * self.standardised) / math.sqrt(SHARES @ effects**2))
