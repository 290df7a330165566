"""A sample of decks, summed up so that it takes no more room as a run grows."""

import math
from collections import Counter
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

Tally = Counter[int]

# The exact test lists subsets by their size and sum. Whole scores share few sums; adjusted ones
# share none, and so double the work with each deck.
_FEW_WHOLE, _FEW_ADJUSTED = 30, 12


class Sample:
    """Values are given as whole numbers of `1 / scale`.

    Attributes:
        tally: A count of each value, while few decks differ from the commonest; otherwise None.
        worth_of_money: Under rules with bets, how far a gain of 1 on a deck moves its value.
    """

    worth_of_money = 1.0

    def __init__(self, scale: int = 1) -> None:
        self.scale = scale
        self.size = 0
        self.zeros = 0
        self.tally: Tally | None = Counter()
        self.total = 0
        self._squares = 0
        self._least, self._most = math.inf, -math.inf

    @classmethod
    def of(cls, values: ArrayLike, scale: int = 1) -> Self:
        sample = cls(scale)
        sample.add(values)
        return sample

    def add(self, values: ArrayLike) -> None:
        values = np.asarray(values, np.int64)
        self.size += len(values)
        self.zeros += len(values) - int(np.count_nonzero(values))
        if not len(values):
            return
        least, most = int(values.min()), int(values.max())
        self._least, self._most = min(self._least, least), max(self._most, most)
        exact = values if max(-least, most) ** 2 * len(values) < 2**63 else values.astype(object)
        self.total += int(exact.sum())
        self._squares += int(exact @ exact)
        if self.tally is not None:
            distinct, counts = np.unique(values, return_counts=True)
            self.tally.update(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))
            few = _FEW_WHOLE if self.scale == 1 else _FEW_ADJUSTED
            if self.size - max(self.tally.values(), default=0) > few:
                self.tally = None

    def negated(self) -> Self:
        opposite = copy(self)
        opposite.total, opposite._least, opposite._most = -self.total, -self._most, -self._least
        opposite.tally = self.tally and negated(self.tally)
        return opposite

    @property
    def mean(self) -> float:
        return self.total / (self.size * self.scale)

    @property
    def furthest(self) -> float:
        """The largest absolute value in the sample."""
        return max(-self._least, self._most, 0) / self.scale

    @property
    def furthest_from_mean(self) -> float:
        return max(self.mean - self._least / self.scale, self._most / self.scale - self.mean)

    @property
    def deviation(self) -> float:
        """The standard deviation, which is taken as zero for a single deck."""
        scatter = self.size * self._squares - self.total**2
        return math.sqrt(scatter / (self.size * max(self.size - 1, 1))) / self.scale

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return self.deviation / math.sqrt(self.size)


def negated(tally: Tally) -> Tally:
    return Counter({-value: count for value, count in tally.items()})
