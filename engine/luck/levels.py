"""The value of every stage when a given number of cards is unseen: exact, or linear in them.

A pool is a set of unseen cards, as ten counts. A step is a stage and the next card's owner, as one
index into the flattened `Stages.following`.
"""

from functools import cache, cached_property
from itertools import combinations_with_replacement
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..arrays import Counts
from ..odds.draws import CARD_VALUES

Values = NDArray[np.float32]

KINDS = len(CARD_VALUES)
ONE_CARD = np.eye(KINDS, dtype=np.float32)
_DIGITS = 8 ** np.arange(KINDS)  # a pool of fewer than eight cards is one octal number
# Libraries add up a matrix product in different orders, so only exact sums agree on every machine.
# Values are therefore multiples of this grain, whose sums below 256 are exact in 32 bits.
_GRAIN = 2.0**-16
_FINE_GRAIN = 2.0**-30  # keeps the larger sums of a fit exact in 64 bits


class Level(Protocol):
    def of(self, pools: Values) -> Values:
        """Return the values, with a row for each stage and a column for each pool."""

    def after_each_card(self, steps: Counts, pools: Values) -> Values:
        """Return the value after each next card, for steps whose pools are one card larger."""


class ExactLevel:
    def __init__(self, size: int, values: Values, following: Counts) -> None:
        """`values` has a column for each of `every_pool(size)`."""
        self._size = size
        self._values = _coarse(values)
        self._row_starts = following.reshape(-1, KINDS) * values.shape[1]
        self._smaller = _place(every_pool(size + 1)[:, np.newaxis] - ONE_CARD, size)

    def of(self, pools: Values) -> Values:
        return self._values.take(_place(pools, self._size), axis=1)

    def after_each_card(self, steps: Counts, pools: Values) -> Values:
        columns = self._smaller.take(_place(pools, self._size + 1), axis=0)
        values: Values = self._values.take(self._row_starts.take(steps, axis=0) + columns)
        return values


class LinearLevel:
    def __init__(self, pools: Values, values: Values, following: Counts) -> None:
        """Fit the level to `values`, which has a column for each of `pools`."""
        self._worth = linear_fit(pools, values)
        self._following = following.reshape(-1, KINDS)
        self._size = round(float(pools[0].sum()))

    def of(self, pools: Values) -> Values:
        values: Values = self._worth @ pools.T
        return values

    def after_each_card(self, steps: Counts, pools: Values) -> Values:
        values: Values = pools[:, np.newaxis] @ self._by_step.take(steps, axis=0)
        return values[:, 0]

    @cached_property
    def _by_step(self) -> Values:
        """At [step, k, c]: the worth of each card of value k, if one of value c comes next."""
        worth = self._worth.take(self._following, axis=0).swapaxes(1, 2)
        leaving = worth.diagonal(axis1=1, axis2=2)[:, np.newaxis]  # spread over the whole pool
        return np.ascontiguousarray(_coarse(worth - leaving / (self._size + 1)))


def linear_fit(pools: Values, values: Values) -> Values:
    """Fit the worth of a card of each value, by least squares, to each row of `values`.

    The normal equations are exact. They are solved row by row, as LAPACK's rounding would vary.
    """
    counts, fine = pools.astype(float), np.rint(values.astype(float) / _FINE_GRAIN) * _FINE_GRAIN
    equations = counts.T @ np.hstack([counts, np.atleast_2d(fine).T])
    for kind in np.flatnonzero(counts.any(axis=0)):
        pivot = equations[kind] / equations[kind, kind]
        equations -= equations[:, [kind]] * pivot
        equations[kind] = pivot
    return _coarse(equations[:, KINDS:].T.reshape(*values.shape[:-1], KINDS))


@cache
def every_pool(size: int) -> Values:
    pools = ONE_CARD[np.array([*combinations_with_replacement(range(KINDS), size)], np.intp)]
    counts: Values = pools.sum(axis=1)
    return counts[np.argsort(counts @ _DIGITS)]


def _place(pools: Values, size: int) -> Counts:
    """Find each pool's index in `every_pool(size)`. An impossible pool gets some index too."""
    return np.searchsorted(_codes(size)[:-1], pools @ _DIGITS)


@cache
def _codes(size: int) -> NDArray[np.floating]:
    codes: NDArray[np.floating] = every_pool(size) @ _DIGITS
    return codes


def _coarse(values: NDArray[np.floating]) -> Values:
    return (np.rint(values / _GRAIN) * _GRAIN).astype(np.float32, order="C")
