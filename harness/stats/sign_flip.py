"""The exact sign-flip test, and the interval that inverts it.

If differences are symmetric about a centre, then flipping any subset of them about it gives an
equally likely sample. Flipping a subset raises the total, or leaves it, exactly when that subset's
mean is at most the centre. So a one-sided p-value is the share of all subsets with such a mean.

Subsets are counted by their size and sum, not listed. The commonest value is left to SciPy's
binomial distribution, so it may occur any number of times.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .sample import Tally, negated
from .search import first_true
from .special import special

# Centres are whole numbers of these steps, so ties are exact and zero is one of the centres.
_STEPS = 10**12

_Whole = NDArray[np.int64]


class SignFlipTest:
    name = "exact sign-flip"

    def __init__(self, sample: Tally, scale: int = 1) -> None:
        """The sample's values are whole numbers of `1 / scale`."""
        self._above = _Tail(sample, _STEPS // scale)
        self._below = _Tail(negated(sample), _STEPS // scale)

    def p_value(self) -> float:
        """Return the two-sided p-value against a centre of zero."""
        return min(1.0, 2 * min(self._above.p_value(0), self._below.p_value(0)))

    def interval(self, alpha: float) -> tuple[float, float]:
        """Return the range of centres that are not rejected. With too few decks it is infinite."""
        return self._above.lowest_centre(alpha / 2), 0.0 - self._below.lowest_centre(alpha / 2)


class _Tail:
    """The one-sided test that the true centre is above a given one."""

    def __init__(self, sample: Tally, steps: int) -> None:
        self._steps = steps  # from one value to the next
        self._centres = min(sample) * steps - 1, max(sample) * steps
        (self._common, self._common_count), *others = sample.most_common()
        self._sizes, self._sums, self._chances = _subsets(others)
        count = self._common_count
        self._at_most: Callable[[Any], Any] = lambda most: special().bdtr(most, count, 0.5)
        if count <= len(self._chances):  # then a table is quicker
            self._at_most = self._at_most(np.arange(count + 1)).take

    def p_value(self, centre: int) -> float:
        # With k of the commonest value, a subset's mean is at most the centre if k * gap <= room.
        gap = self._common * self._steps - centre
        room = self._sizes * centre - self._sums * self._steps
        if gap == 0:
            return float(self._chances[room >= 0].sum())
        count = self._common_count
        most = room // gap if gap > 0 else count + room // -gap  # k and count - k are alike
        at_most = self._at_most(np.minimum(np.maximum(most, 0), count))
        return float(self._chances @ np.where(most < 0, 0, at_most))

    def lowest_centre(self, alpha: float) -> float:
        if self.p_value(self._centres[0]) > alpha:
            return -math.inf
        return first_true(lambda centre: self.p_value(centre) > alpha, *self._centres) / _STEPS


def _subsets(counts: list[tuple[int, int]]) -> tuple[_Whole, _Whole, NDArray[np.float64]]:
    """List each size and sum that a random subset of these values can have, with its chance."""
    codes, chances = np.zeros(1, np.int64), np.ones(1)
    sizes = 1 + sum(count for _, count in counts)  # a subset's code is sum * sizes + size
    for value, count in counts:
        taken = np.arange(count + 1)
        grown = np.add.outer(codes, taken * (value * sizes + 1))
        weights = np.outer(
            chances, [math.comb(count, each) / 2**count for each in range(count + 1)]
        )
        codes, places = np.unique(grown.ravel(), return_inverse=True)
        chances = np.bincount(places, weights.ravel()).astype(np.float64)
    return codes % sizes, codes // sizes, chances
