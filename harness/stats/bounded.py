"""A test for skewed scores. It assumes only a bound, and stays valid however often one looks.

A bettor who doubles after each loss wins a little nearly always, and all but never shows its rare
ruin in a short run. So a sample's own variance cannot be trusted; only the bound can.

For y >= -1 and a stake k below 1, exp(k*y + (k + log(1 - k)) * y**2) <= 1 + k*y. So if the values,
scaled by their bound, average zero or less, the product of these over the decks is a
supermartingale, and so is its average over stakes. Ville's inequality makes that a test.
"""

import math

import numpy as np

from .sample import Sample
from .search import first_true

# The boldest stake decides short runs, and has the most weight.
_STAKES = np.array([0.95, *0.5 ** np.arange(1, 16)])
_LOG_WEIGHTS = np.log([0.4, *[0.6 / 15] * 15])
_STEPS = 2**40


class BoundedTest:
    name = "bounded"

    def __init__(self, sample: Sample, reach: float) -> None:
        """No value is taken to lie further from zero than `reach`, or than the furthest seen."""
        self._mean, self._size = sample.mean, sample.size
        self._variance = sample.deviation**2 * (sample.size - 1) / sample.size
        self._reach = max(reach, sample.furthest, 1)

    def p_value(self) -> float:
        """Return the two-sided p-value against a mean of zero."""
        return self._p_value(abs(self._mean), 0, self._size)

    def interval(self, alpha: float) -> tuple[float, float]:
        """Return the range of means that are not rejected at level `alpha`."""
        return self._lowest(self._mean, alpha), 0.0 - self._lowest(-self._mean, alpha)

    def decks_needed(self, gap: float, alpha: float) -> int:
        """Count the decks that would reject zero, with this variance and a mean of `gap`."""
        return first_true(lambda n: self._p_value(gap, 0, n) <= alpha, 0, _STEPS)

    def _p_value(self, mean: float, centre: float, size: int) -> float:
        """Return twice the one-sided p-value for a true mean above `centre`."""
        gap, bound = mean - centre, self._reach + max(centre, 0)
        squares = (self._variance + gap**2) / bound**2
        growth = _STAKES * gap / bound + (_STAKES + np.log1p(-_STAKES)) * squares
        return math.exp(min(0, math.log(2) - np.logaddexp.reduce(size * growth + _LOG_WEIGHTS)))

    def _lowest(self, mean: float, alpha: float) -> float:
        def accepts(centre: float) -> bool:
            return self._p_value(mean, centre, self._size) > alpha

        # Zero is one end of the search, so the interval agrees with the p-value.
        rejected, accepted = (-self._reach, min(mean, 0)) if accepts(0) else (0, mean)
        if accepts(rejected):
            return -self._reach
        step = (accepted - rejected) / _STEPS
        first = first_true(lambda n: accepts(rejected + n * step), 0, _STEPS)
        return accepted if first == _STEPS else rejected + first * step
