"""What one unseen card of each rank is worth, to each action and to a round, under any settings.

On an endless shoe a gain depends only on each value's share, and takes little time to work out. It
is taken as linear in the shares, about those of a whole pack. So it is the mean worth of a card.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import RANKS, VALUES, Action, Rules

ACTIONS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
ONE = 100_000  # worths are whole numbers of this fraction of the opening bet

_ACE, _BUST = VALUES["A"], 22
_VALUES = range(2, _ACE + 1)
_PLACES = [_VALUES.index(VALUES[rank]) for rank in RANKS]
_PACK = np.bincount(_PLACES) / len(RANKS)
_STEP = 0.02  # towards a shoe of one value, and away from it, to measure a slope

Hand = tuple[int, bool]
Gains = Any  # an array with a row for each up card, and a column for each shoe


class Worths(NamedTuple):
    """The worth of an unseen card. The last axis of each array is the card's rank."""

    of_actions: NDArray[np.float64]  # by softness, total, up card's value and place in `ACTIONS`
    of_a_round: NDArray[np.float64]


@cache
def worths(rules: Rules) -> Worths:
    steps = _STEP * (np.eye(len(_VALUES)) - _PACK)
    shoes = _EndlessShoes(np.vstack([_PACK, _PACK + steps, _PACK - steps]), rules)
    of_actions = np.zeros((2, 21, _ACE + 1, len(ACTIONS), len(RANKS)))
    for total, soft in {_after(_after((0, False), a), b) for a in _VALUES for b in _VALUES}:
        if total < 21:
            gains = np.stack(shoes.gains((total, soft)), axis=1)
            of_actions[int(soft), total, _VALUES] = _by_rank(gains)
    return Worths(of_actions, _by_rank(shoes.round()))


def _by_rank(gains: NDArray[Any]) -> NDArray[np.float64]:
    usual, more, fewer = np.split(gains, [1, 1 + len(_VALUES)], axis=-1)
    slopes = (more - fewer) / (2 * _STEP)
    slopes -= (slopes @ _PACK)[..., np.newaxis]  # so that a whole pack's gain is the usual one
    rounded: NDArray[np.float64] = np.rint(ONE * (usual + slopes))
    return rounded[..., _PLACES]


def _after(hand: Hand, value: int) -> Hand:
    total, high_aces = hand[0] + value, hand[1] + (value == _ACE)
    while total > 21 and high_aces:
        total, high_aces = total - 10, high_aces - 1
    return min(total, _BUST), high_aces > 0


class _EndlessShoes:
    """The best play on many shoes. With the peek, gains assume no natural for the croupier."""

    def __init__(self, shares: NDArray[Any], rules: Rules) -> None:
        self._shares, self._rules = dict(zip(_VALUES, shares.T, strict=True)), rules
        self._finals, self._hit = cache(self._finals_from), cache(self._hitting)

        finals = np.array([self._finals(_after((0, False), up)) for up in _VALUES])
        self._natural = np.array([self._shares.get(21 - up, 0 * shares[:, 0]) for up in _VALUES])
        finals[:, 21] -= self._natural
        results = np.sign(np.arange(_BUST + 1)[:, np.newaxis] - np.arange(_BUST + 1))
        results[:, _BUST], results[_BUST] = 1, -1
        self._stand = np.einsum("pc,ucs->pus", results, finals)
        self._stand = (
            self._stand / (1 - self._natural) if rules.peek else self._stand - self._natural
        )
        self._surrender = -(1 + self._natural * (not rules.peek)) / 2

    def gains(self, hand: Hand) -> list[Gains]:
        """Return the gain of each of `ACTIONS`. The split is of any pair with this total."""
        total, soft = hand
        split = self._split(_ACE if soft else total // 2)
        return [self._stand[total], self._hit(hand), self._double(hand), split, self._surrender]

    def round(self) -> Gains:
        """Return the gain of a round that is still to be dealt, for each shoe."""
        gains = self._mean(lambda first: self._mean(lambda second: self._dealt(first, second)))
        return self._mean(lambda up: gains[_VALUES.index(up)])

    def _mean(self, gain: Callable[[int], Gains]) -> Gains:
        """Average a gain over the next card's value."""
        return sum(share * gain(value) for value, share in self._shares.items())

    def _finals_from(self, hand: Hand) -> Any:
        """Return the chance of each total that the croupier can end on, for each shoe."""
        if self._rules.croupier_draws(*hand):
            return self._mean(lambda value: self._finals(_after(hand, value)))
        return np.eye(_BUST + 1)[:, [hand[0]]]

    def _hitting(self, hand: Hand) -> Gains:
        return self._mean(lambda value: self._hit_or_stand(_after(hand, value)))

    def _hit_or_stand(self, hand: Hand) -> Gains:
        stand = self._stand[hand[0]]
        return np.maximum(stand, self._hit(hand)) if hand[0] < 21 else stand

    def _double(self, hand: Hand) -> Gains:
        return 2 * self._mean(lambda value: self._stand[_after(hand, value)[0]])

    def _unsplit(self, hand: Hand, *, may_double: bool) -> Gains:
        """Return the gain of the best play of two cards, short of splitting or surrendering."""
        totals = {"any": range(21), "9-11": range(9, 12), "10-11": range(10, 12)}
        if may_double and hand[0] in totals[self._rules.double]:
            return np.maximum(self._hit_or_stand(hand), self._double(hand))
        return self._hit_or_stand(hand)

    def _split(self, value: int) -> Gains:
        def played(second: int) -> Gains:
            hand = _after(_after((0, False), value), second)
            if value == _ACE:
                return self._stand[hand[0]]
            return self._unsplit(hand, may_double=self._rules.double_after_split)

        any_hand, pair, share = self._mean(played), played(value), self._shares[value]

        def waiting(hands: int, resplits: int) -> Gains:
            """Return the gain of so many hands that have yet to get a second card."""
            if not (hands and resplits):
                return hands * any_hand
            others = waiting(hands - 1, resplits)
            gain_by_resplit = np.maximum(waiting(hands + 1, resplits - 1) - pair - others, 0)
            return any_hand + others + share * gain_by_resplit

        may_resplit = value != _ACE or self._rules.resplit_aces
        return waiting(2, max(self._rules.split_hands - 2, 0) * may_resplit)

    def _dealt(self, first: int, second: int) -> Gains:
        rules, hand = self._rules, _after(_after((0, False), first), second)
        if hand[0] == 21:
            won, staked = map(int, rules.natural_pays.split(":"))
            return (1 - self._natural) * won / staked
        best = self._unsplit(hand, may_double=True)
        if first == second and rules.split_hands > 1:
            best = np.maximum(best, self._split(first))
        if rules.surrender:
            best = np.maximum(best, self._surrender)
        return (1 - self._natural) * best - self._natural if rules.peek else best
