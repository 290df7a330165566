"""Student's t-test of a mean, for a sample that varies."""

import scipy  # which loads `special` on first use

from .sample import Sample


class TTest:
    name = "paired t"

    def __init__(self, sample: Sample) -> None:
        self._mean, self._error, self._freedom = sample.mean, sample.error, sample.size - 1

    def p_value(self) -> float:
        """Two-sided, against a mean of zero."""
        return 2 * float(scipy.special.stdtr(self._freedom, -abs(self._mean) / self._error))

    def interval(self, alpha: float) -> tuple[float, float]:
        """The means that the test does not reject at this level."""
        margin = float(scipy.special.stdtrit(self._freedom, 1 - alpha / 2)) * self._error
        return self._mean - margin, self._mean + margin
