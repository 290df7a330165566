"""A sample as a count of each whole-number value, which takes no more room as a run grows."""

import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray

Tally = Counter[int]


def tally(values: NDArray[np.intp]) -> Tally:
    least = int(values.min())
    counts = np.bincount(values - least).tolist()
    return Counter({least + offset: count for offset, count in enumerate(counts) if count})


def mean(sample: Tally) -> float:
    return sum(value * count for value, count in sample.items()) / sample.total()


def standard_error(sample: Tally) -> float:
    """Of the mean. The sample needs two values or more."""
    size, centre = sample.total(), mean(sample)
    squares = math.fsum((value - centre) ** 2 * count for value, count in sample.items())
    return math.sqrt(squares / (size - 1) / size)
