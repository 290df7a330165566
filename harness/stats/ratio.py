"""The gain for each unit of something that varies from deck to deck, such as rounds or bets.

The estimate is one total over the other. The interval is Fieller's: a ratio r is the true one if
"gain - r * amount" averages zero, so it holds each r for which a test accepts that. At r = 0 this
is the test of the gains themselves, so the two intervals always agree about their sign.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from . import ALPHA
from .bounded import BoundedTest
from .sample import Sample
from .search import first_true
from .widened import Stakes, WidenedTest

_STEPS = 2**40


class Ratio:
    """Gains are given as whole numbers of `1 / scale`, and amounts as whole numbers."""

    def __init__(self, scale: int = 1) -> None:
        self.gains, self.amounts = Sample(scale), Sample()
        self._products = 0

    def add(self, gains: ArrayLike, amounts: ArrayLike) -> None:
        gains, amounts = np.asarray(gains, np.int64), np.asarray(amounts, np.int64)
        self.gains.add(gains)
        self.amounts.add(amounts)
        largest = self.gains.furthest * self.gains.scale * self.amounts.furthest
        exact = gains if largest * len(gains) < 2**62 else gains.astype(object)
        self._products += int(exact @ amounts)

    @property
    def estimate(self) -> float:
        return self.gains.total / (self.amounts.total * self.gains.scale)

    @property
    def covariance(self) -> float:
        size = self.gains.size
        scatter = size * self._products - self.gains.total * self.amounts.total
        return scatter / (size * max(size - 1, 1) * self.gains.scale)

    def interval(
        self,
        reach: float,
        largest_amount: float,
        stakes: Stakes | None = None,
        *,
        anytime: bool = False,
    ) -> tuple[float, float]:
        """Return a 95% interval, either end of which may be infinite.

        Gains with the luck taken out come with their `stakes`. Others are taken to lie within
        `reach` of zero, and amounts within `largest_amount`, unless one has been seen further out.
        """
        reach = max(reach, self.gains.furthest)
        largest_amount = max(largest_amount, self.amounts.furthest)

        def accepts(ratio: float) -> bool:
            residuals = _Residuals(self, ratio)
            if stakes:
                return WidenedTest(residuals, stakes.bet, anytime=anytime).p_value() > ALPHA
            return BoundedTest(residuals, reach + abs(ratio) * largest_amount).p_value() > ALPHA

        def end(side: int) -> float:
            inside, outside = self.estimate, side * reach / self.amounts.mean
            if side * inside < 0:  # zero is then one end of the search, so that the signs agree
                inside, outside = (0.0, outside) if accepts(0) else (inside, 0.0)
            if accepts(outside):
                return side * math.inf
            step = (outside - inside) / _STEPS
            first = first_true(lambda n: not accepts(inside + n * step), 0, _STEPS)
            return inside + max(first - 1, 0) * step

        return end(-1), end(1)


class _Residuals(Sample):
    """A residual is a deck's gain less `ratio` times its amount. Only their moments are known."""

    def __init__(self, sums: Ratio, ratio: float) -> None:
        super().__init__()
        self.size = sums.gains.size
        self._sums, self._ratio = sums, ratio

    @property
    def mean(self) -> float:
        return self._sums.gains.mean - self._ratio * self._sums.amounts.mean

    @property
    def furthest_from_mean(self) -> float:
        """An estimate, from the furthest gain and the furthest amount."""
        gain, amount = (each.furthest_from_mean for each in (self._sums.gains, self._sums.amounts))
        return max(gain, abs(self._ratio) * amount)

    @property
    def deviation(self) -> float:
        sums, ratio = self._sums, self._ratio
        apart = sums.gains.deviation**2 + (ratio * sums.amounts.deviation) ** 2
        return math.sqrt(max(apart - 2 * ratio * sums.covariance, 0))
