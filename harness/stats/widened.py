"""The test for money with the luck taken out: a t-test, widened for decks not yet met.

A doubler's skew lies in its luck, so adjusted scores are tame enough for a t-test, but for two
things. Their tails are long, so the mean is allowed one more deck as far out as the furthest seen.
And a rare mistake may not have shown at all, so it is allowed the most such decks that a sample
could well miss, each costing a whole bet. Both allowances shrink as one over the number of decks.
"""

import math
from typing import NamedTuple

from . import ALPHA
from .anytime import AnytimeTest
from .sample import Sample
from .student import TTest

UNSEEN_DECKS = -math.log(ALPHA / 2)  # if so many are to be expected, 2.5% of samples have none


class Stakes(NamedTuple):
    bet: float  # the mean opening bet that was really made
    forfeit: float = 0  # what a forfeit would cost, if one is possible


class WidenedTest:
    def __init__(self, sample: Sample, bet: float, *, anytime: bool = False) -> None:
        self.name = "widened anytime t" if anytime else "widened t"
        self._sample, self._kind = sample, AnytimeTest if anytime else TTest
        self.widening = (sample.furthest_from_mean + UNSEEN_DECKS * bet) / sample.size

    def p_value(self) -> float:
        """Return the two-sided p-value against a mean of zero."""
        sample = self._sample
        if sample.size < 2 or abs(sample.mean) <= self.widening:
            return 1.0
        return self._kind(sample).p_value(math.copysign(self.widening, sample.mean))

    def interval(self, alpha: float) -> tuple[float, float]:
        """Return the means that the test does not reject. With one deck, that is all of them."""
        if self._sample.size < 2:
            return -math.inf, math.inf
        low, high = self._kind(self._sample).interval(alpha)
        return low - self.widening, high + self.widening
