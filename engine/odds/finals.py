"""The chance of each total that the croupier can end on, for many pools of unseen cards at once.

A finished hand is an unfinished one and a last card. There are far fewer unfinished hands, and the
chance of the last card is linear in the pool, so only the unfinished hands are weighed.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..arrays import Counts, Floats
from ..cards import BLACKJACK, add_card
from ..rules import CROUPIER_STANDS_ON, Rules
from .draws import BUST, CARD_VALUES, NO_CARDS, croupier_draws

NATURAL = BUST + 1  # the total that stands for a natural

_FINISHED = range(CROUPIER_STANDS_ON, NATURAL + 1)
_ROUNDING = 1e-12
_POOLS_AT_ONCE = 256  # so that the arrays stay in the processor's cache


class Croupier(NamedTuple):
    """The croupier's hand, as far as it is known."""

    total: int
    soft: bool
    has_one_card: bool = False

    @classmethod
    def showing(cls, up_value: int) -> "Croupier":
        return cls(*add_card(0, False, up_value), has_one_card=True)

    def after_all(self, pool: Counts) -> "Croupier":
        """Return the hand after every card of a pool is added."""
        hand, values = (self.total, self.soft), np.repeat(CARD_VALUES, pool).tolist()
        for value in values:
            hand = add_card(*hand, value)
        is_natural = self.has_one_card and len(values) == 1 and hand[0] == BLACKJACK
        total = NATURAL if is_natural else min(hand[0], BUST)
        return Croupier(total, hand[1], self.has_one_card and not values)

    def chance_of_natural(self, pools: Counts) -> Floats:
        """Return the chance that the next card makes a natural, for each pool of ten counts."""
        if not (self.has_one_card and BLACKJACK - self.total in CARD_VALUES):
            return np.zeros(pools.shape[:-1])
        completing = pools[..., CARD_VALUES.index(BLACKJACK - self.total)]
        chances: Floats = completing / np.maximum(pools.sum(axis=-1), 1)
        return chances


def final_chances(croupier: Croupier, pools: Counts, discards: Counts, rules: Rules) -> Floats:
    """Return the chance of each final total up to `NATURAL`, with a row for each pool.

    If a pool runs out, the `discards` are drawn from. If they run out too, the hand stands.
    """
    chances = np.zeros((len(pools), NATURAL + 1))
    if not rules.croupier_draws(croupier.total, croupier.soft):
        chances[:, croupier.total] = 1
        return chances
    scales = _scales(croupier, rules)
    for start in range(0, len(pools), _POOLS_AT_ONCE):
        some = slice(start, start + _POOLS_AT_ONCE)
        chances[some, _FINISHED.start :] = scales.weigh(pools[some]).T

    running_out = 1 - np.einsum("pt->p", chances)
    for row in np.flatnonzero(running_out > _ROUNDING).tolist():
        reached = croupier.after_all(pools[row])
        if discards.any():
            (later,) = final_chances(reached, discards[np.newaxis], NO_CARDS, rules)
            chances[row] += running_out[row] * later
        else:
            chances[row, reached.total] += running_out[row]
    return chances


class _Scales:
    """Weighs the sets of cards that leave the croupier's hand unfinished, smallest first.

    A set's weight is its chance in one order, over the number of cards that it leaves. That is the
    weight of a set of one card fewer, times that card's count, over the same number.
    """

    def __init__(self, croupier: Croupier, rules: Rules) -> None:
        draws = croupier_draws((croupier.total, croupier.soft), rules)
        self._size = len(draws.cards)
        self._gone = np.arange(draws.sizes[-1] + 1.0)[:, np.newaxis]

        # For each set but the empty one, the first smaller set and card that make it.
        rows, places = np.unique(draws.next_rows, return_index=True)
        parents, kinds = np.divmod(places[rows > 0], len(CARD_VALUES))
        factors = kinds + len(CARD_VALUES) * draws.cards[parents, kinds]
        levels = (draws.sizes[1:] == size for size in range(1, len(self._gone)))
        self._levels = [(parents[level], factors[level]) for level in levels]

        finals = np.minimum(draws.next_totals, BUST) * (draws.next_rows < 0)
        if croupier.has_one_card:
            finals[0, finals[0] == BLACKJACK] = NATURAL
        finishing = 1.0 * (finals[:, np.newaxis] == np.array(_FINISHED)[:, np.newaxis])

        # Sets that make the same hand end alike, but for the last cards that they hold themselves.
        a_row_of = {hand: row for row, hand in enumerate(draws.hands)}
        by_hand = [[hand == each for each in a_row_of] for hand in draws.hands]
        held = np.einsum("stv,sv->st", finishing, draws.cards)
        self._sums = np.hstack([held, by_hand]).T * draws.orders
        self._finishing = finishing[list(a_row_of.values())].reshape(len(a_row_of), -1).T.copy()

    def weigh(self, pools: Counts) -> Floats:
        """Return the chance of each finished total, with a column for each pool."""
        counts = pools.T.astype(float, order="C")
        left = (counts - self._gone[..., np.newaxis]).reshape(-1, len(pools))
        per_card = 1 / np.maximum(counts.sum(axis=0) - self._gone, 1)
        weights, start = np.empty((self._size, len(pools))), 1
        weights[0] = per_card[0]
        for size, (parents, factors) in enumerate(self._levels, start=1):
            level = weights[start : (start := start + len(parents))]
            np.multiply(weights.take(parents, axis=0), left.take(factors, axis=0), out=level)
            level *= per_card[size]
        sums = self._sums @ weights
        held, by_hand = sums[: len(_FINISHED)], sums[len(_FINISHED) :]
        by_value = (self._finishing @ by_hand).reshape(len(_FINISHED), *counts.shape)
        chances: Floats = np.einsum("tvp,vp->tp", by_value, counts) - held
        return chances


_scales = cache(_Scales)
