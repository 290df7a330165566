"""The exact sign-flip test, and the interval that inverts it.

If differences are symmetric about a centre, then flipping any subset of them about it gives an
equally likely sample. Flipping a subset raises the total, or leaves it, exactly when that subset's
mean is at most the centre. So a one-sided p-value is the share of all subsets with such a mean.

Subsets are counted by their size and sum, not listed. The commonest value is left to SciPy's
binomial distribution, so it may occur any number of times.
"""

import math
from bisect import bisect_left

import numpy as np
from scipy import special

from bj_bench.harness.stats.sample import Tally, negated

# Centres are whole numbers of these steps, so ties are exact and zero is one of the centres.
_STEPS = 10**12


class SignFlipTest:
    name = "exact sign-flip"

    def __init__(self, sample: Tally, scale: int = 1) -> None:
        """The sample's values are whole numbers of `1 / scale`."""
        self._above = _Tail(sample, _STEPS // scale)
        self._below = _Tail(negated(sample), _STEPS // scale)

    def p_value(self) -> float:
        """Two-sided, against a centre of zero."""
        return min(1.0, 2 * min(self._above.p_value(0), self._below.p_value(0)))

    def interval(self, alpha: float) -> tuple[float, float]:
        """The centres that the test does not reject. With too few decks, that is all of them."""
        return self._above.lowest_centre(alpha / 2), 0.0 - self._below.lowest_centre(alpha / 2)


class _Tail:
    """The one-sided test that the true centre is above a given one."""

    def __init__(self, sample: Tally, steps: int) -> None:
        self._steps = steps  # from one value to the next
        self._centres = range(min(sample) * steps - 1, max(sample) * steps + 1)
        (self._common, self._common_count), *others = sample.most_common()
        chances = {(0, 0): 1.0}  # of a random subset of the others, by (size, sum)
        for value, count in others:
            grown: dict[tuple[int, int], float] = {}
            for (size, total), chance in chances.items():
                for taken in range(count + 1):
                    key = size + taken, total + taken * value
                    grown[key] = grown.get(key, 0) + chance * math.comb(count, taken) / 2**count
            chances = grown
        self._sizes, self._sums = np.array(list(chances), np.int64).T
        self._chances = np.array(list(chances.values()))

    def p_value(self, centre: int) -> float:
        # With k of the commonest value, a subset's mean is at most the centre if k * gap <= room.
        gap = self._common * self._steps - centre
        room = self._sizes * centre - self._sums * self._steps
        if gap == 0:
            return float(self._chances[room >= 0].sum())
        count = self._common_count
        most = room // gap if gap > 0 else count + room // -gap  # k and count - k are alike
        at_most = special.bdtr(np.clip(most, 0, count), count, 0.5)
        return float(self._chances @ np.where(most < 0, 0, at_most))

    def lowest_centre(self, alpha: float) -> float:
        if self.p_value(self._centres[0]) > alpha:
            return -math.inf
        first = bisect_left(self._centres, True, key=lambda centre: self.p_value(centre) > alpha)
        return self._centres[first] / _STEPS
