"""A t-test that stays valid however often one looks.

It weighs the sample's likelihood under a normal prior on mean / deviation, against that under a
mean of zero. With no true difference this ratio is a martingale of mean one, so by Ville's
inequality it ever reaches 1 / alpha with a chance of alpha at most.
"""

import math

from .sample import Sample

_PRIOR_DECKS = 16  # the prior's precision: it expects a mean of about a quarter of a deviation


class AnytimeTest:
    name = "anytime t"

    def __init__(self, sample: Sample) -> None:
        self._mean, self._error, self._size = sample.mean, sample.error, sample.size
        self._shrinkage = _PRIOR_DECKS / (sample.size + _PRIOR_DECKS)

    def p_value(self, centre: float = 0) -> float:
        """Return the two-sided p-value against a mean of `centre`."""
        if not (gap := self._mean - centre):
            return 1.0
        # The share of the sum of squares that the gap accounts for.
        explained = gap**2 / (gap**2 + (self._size - 1) * self._error**2)
        log_p = self._size * math.log1p(-(1 - self._shrinkage) * explained)
        return min(1.0, math.exp((log_p - math.log(self._shrinkage)) / 2))

    def interval(self, alpha: float) -> tuple[float, float]:
        """Return the range of means that are not rejected. With too few decks it is infinite."""
        needed = -math.expm1(math.log(alpha**2 * self._shrinkage) / self._size)
        explained = needed / (1 - self._shrinkage)
        if explained >= 1:
            return -math.inf, math.inf
        margin = self._error * math.sqrt((self._size - 1) * explained / (1 - explained))
        return self._mean - margin, self._mean + margin
