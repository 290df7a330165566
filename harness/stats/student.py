"""Student's t-test of a mean."""

import math

from .sample import Sample
from .special import special


class TTest:
    name = "paired t"

    def __init__(self, sample: Sample) -> None:
        self._mean, self._error, self._freedom = sample.mean, sample.error, sample.size - 1

    def p_value(self, centre: float = 0) -> float:
        """Return the two-sided p-value against a mean of `centre`."""
        t = abs(self._mean - centre) / self._error if self._error else math.inf
        return 2 * float(special().stdtr(self._freedom, -t))

    def interval(self, alpha: float) -> tuple[float, float]:
        """Return the range of means that are not rejected at level `alpha`."""
        margin = float(special().stdtrit(self._freedom, 1 - alpha / 2)) * self._error
        return self._mean - margin, self._mean + margin
