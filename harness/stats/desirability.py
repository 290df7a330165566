"""Desirability: 1,000 times the gain of a round, over the standard deviation of a round.

It is a smooth function of four totals. So by the delta method it varies as the mean of one score
for each deck, a weighted sum of that deck's part in the totals, and the tests for money apply to
that score. The weights are known only at the end, so the sums kept are those of all products.

The method fails while a few large bets decide the deviation. Two allowances widen the test for
that: one for large bets that have been seen, and one for those that have not.
"""

import math
from typing import NamedTuple

import numpy as np

from bj_bench.engine.arrays import Floats
from bj_bench.engine.rules import CHIP

from .sample import Sample
from .widened import UNSEEN_DECKS

SCALE = 1000  # also the limit, for the deviation is taken to be no less than the gain or loss
_DECIMALS = 9  # so that bets in proportion give the very same figure
_ERRORS = 2  # standard errors, for about 95%

# A player's terms have a column for each deck, and these rows: the gain that counts, the number of
# rounds, and the sums of those rounds' gains as played, and of their squares.
_GAIN, _ROUNDS, _PLAYED, _SQUARES = range(_TERMS := 4)


class GameLimits(NamedTuple):
    reach: float  # how far from zero a deck's gain may lie
    max_bet: float


class DesirabilitySums:
    """The running sums for one player's desirability, or for its lead over a second player's."""

    def __init__(self, limits: GameLimits, players: int = 1) -> None:
        self._limits, rows = limits, players * _TERMS
        self._size = self._ties = 0
        self._totals, self._products = np.zeros(rows), np.zeros((rows, rows))
        self._least, self._most = np.full(rows, math.inf), np.full(rows, -math.inf)

    def add(self, *terms: Floats) -> None:
        rows = np.concatenate(terms)
        self._size += rows.shape[1]
        self._ties += int(np.count_nonzero(terms[0][_GAIN] == terms[-1][_GAIN]))
        self._totals += rows.sum(axis=1)
        self._products += np.einsum("id,jd->ij", rows, rows)  # `@` may round by its threads
        self._least = np.minimum(self._least, rows.min(axis=1, initial=math.inf))
        self._most = np.maximum(self._most, rows.max(axis=1, initial=-math.inf))

    def sample(self) -> "Linearised":
        means = self._totals / self._size
        covariances = (self._products - self._size * np.outer(means, means)) / max(
            self._size - 1, 1
        )
        extremes = np.maximum(self._most - means, means - self._least)
        players = [
            _Player(self._size, means[own], covariances[own, own], extremes[own], self._limits)
            for own in (slice(row, row + _TERMS) for row in range(0, len(means), _TERMS))
        ]
        first, *others = players
        weights = np.concatenate([first.weights, *(-each.weights for each in others)])
        return Linearised(
            size=self._size,
            zeros=self._ties,
            mean=round(first.value - sum(each.value for each in others), _DECIMALS),
            deviation=_deviation(weights, covariances),
            furthest=sum(each.reach for each in players),
            furthest_from_mean=max(each.outlier for each in players),
            worth_of_money=max(float(each.weights[_GAIN]) for each in players),
        )


class Linearised(Sample):
    """The decks' scores by the delta method, of which only these figures are known.

    Attributes:
        furthest: How far from zero a deck's score could lie, whether or not one has.
        furthest_from_mean: An estimate, with the allowances for large bets added.
    """

    mean = deviation = furthest = furthest_from_mean = 0.0

    def __init__(self, **figures: float) -> None:
        super().__init__()
        vars(self).update(figures, tally=None)

    def negated(self) -> "Linearised":
        return Linearised(**vars(self) | {"mean": 0 - self.mean})


class _Player:
    """One player's desirability, and how it depends on the means of its terms."""

    def __init__(
        self, decks: int, means: Floats, covariances: Floats, extremes: Floats, limits: GameLimits
    ) -> None:
        self._decks, self._covariances, self._extremes = decks, covariances, extremes
        self._limits = limits
        self._rounds = rounds = float(means[_ROUNDS]) or 1.0
        gain, _, played, square = map(float, means / rounds)  # of a round
        self._deviation = deviation = max(math.sqrt(max(square - played**2, 0)), abs(gain)) or CHIP
        self.value = SCALE * gain / deviation

        # These weights give the errors of a round's mean gain, and of its variance.
        of_gain = np.array([1, -gain, 0, 0]) / rounds
        self._of_variance = np.array([0, 2 * played**2 - square, -2 * played, 1]) / rounds
        self._of_gain = SCALE * of_gain / deviation
        self.weights: Floats = self._of_gain - self.value * self._of_variance / (2 * deviation**2)

    @property
    def reach(self) -> float:
        """How far from zero a deck's score could lie: all is lost, in the largest bets."""
        reach, max_bet = self._limits
        ends = np.maximum([reach, 0, reach, reach * max_bet], self._extremes)
        return abs(self.value) + float(np.abs(self.weights) @ ends)

    @property
    def outlier(self) -> float:
        """How far one deck may have moved the total of the scores, with both allowances."""
        furthest = float(np.abs(self.weights) @ self._extremes)
        return furthest + self._decks * (self._for_seen_bets() + self._for_unseen_bets())

    def _for_seen_bets(self) -> float:
        """Return what the delta method misses, if the variance is as low as the decks allow."""
        error = _deviation(self._of_variance, self._covariances) / math.sqrt(self._decks)
        one_deck = self._extremes[_SQUARES] / (self._rounds * self._decks)
        variance = self._deviation**2
        least = max(variance - _ERRORS * error - one_deck, min(variance, CHIP**2))
        beyond_linear = math.sqrt(variance / least) - 1 - (1 - least / variance) / 2
        error = _deviation(self._of_gain, self._covariances) / math.sqrt(self._decks)
        return (abs(self.value) + _ERRORS * error) * beyond_linear

    def _for_unseen_bets(self) -> float:
        """Return how far a few rounds at the largest bet would pull the figure toward zero."""
        added = UNSEEN_DECKS * self._limits.max_bet**2 / (self._rounds * self._decks)
        return abs(self.value) * (1 - self._deviation / math.sqrt(self._deviation**2 + added))


def _deviation(weights: Floats, covariances: Floats) -> float:
    """Return the standard deviation of a weighted sum."""
    return math.sqrt(max(float(weights @ covariances @ weights), 0))
