"""The exact chance of each way that the croupier's hand can end."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

import numpy as np

from ..arrays import Counts, Floats
from ..cards import BLACKJACK, RANKS, VALUES, Hand, count_ranks, rank_index
from ..errors import InputError
from ..rules import CROUPIER_STANDS_ON, DEFAULT_RULES, Rules, check_rules
from .draws import BUST, NO_CARDS, ONE_OF, PIPS, Draws, by_value, croupier_draws
from .finals import Croupier, final_chances

PEEK_WOULD_END_IT = "any of these unseen cards makes a natural, so the peek would end the round"

_ROUNDING = 1e-13


def croupier_odds(
    up_card: str, unseen: Mapping[str, int], *, rules: Rules = DEFAULT_RULES
) -> dict[int, float]:
    """Return the chance of each total that the croupier can end on, with 22 for any bust.

    The hole card is among `unseen`. If the cards can run out, the total they leave is listed too.
    If the croupier peeks, the chances assume that the peek found no natural.

    >>> croupier_odds("K", {"6": 1, "9": 1})
    {19: 0.5, 22: 0.5}
    """
    check_rules(rules)
    up_value, counts = VALUES[RANKS[rank_index(up_card)]], by_value(count_ranks(unseen))
    if not counts.any():
        raise InputError("`unseen` must hold the hole card at least")
    croupier = Croupier.showing(up_value)
    *chances, natural = final_chances(croupier, counts[np.newaxis], NO_CARDS, rules)[0].tolist()
    if not (rules.betting and rules.has_hole_card):
        chances[BLACKJACK] += natural
    elif croupier.chance_of_natural(counts) < 1:
        chances = [chance / (1 - natural) for chance in chances]
    else:
        raise InputError(PEEK_WOULD_END_IT)
    return {total: chance for total, chance in enumerate(chances) if chance > _ROUNDING}


class Endings:
    """The croupier's finished hands, weighed for each of several pools of unseen cards.

    Attributes:
        cards, sizes, totals: For each hand, the cards drawn, their number, and its total.
        chances: A row for each hand, and a column for each pool.
    """

    def __init__(self, hand: Hand, pools: Counts, rules: Rules) -> None:
        """`pools` has a row of ten counts for each pool. The first contains all the others."""
        draws, orders = _finished(hand, rules)
        possible = draws.within(pools[0])
        self.cards = draws.cards.take(possible, axis=0)
        self.sizes, self.totals = draws.sizes[possible], draws.totals[possible]
        self._hand, self._pools = hand, pools

        # The ways to draw each value's cards, over the ways to draw any cards of that number.
        pool_sizes, most = pools.sum(axis=1), self.sizes[-1] if possible.size else 0
        ways = _ways_to_draw(int(pool_sizes[0]).bit_length())[: most + 1]
        per_way = 1 / np.maximum(ways.take(pool_sizes, axis=1), 1)
        self.chances: Floats = per_way.take(self.sizes, axis=0)
        self.chances *= orders[possible, np.newaxis]
        for counts, drawn in zip(pools.T, self.cards.T, strict=True):
            self.chances *= ways.take(counts, axis=1).take(drawn, axis=0)

    def running_out(self) -> tuple[Counts, Floats]:
        """Return, for each pool, the croupier's total if it runs out, and the chance of that."""
        total, soft = self._hand
        pips = self._pools @ PIPS + total - 10 * soft
        has_ace = (self._pools[:, 0] > 0) | soft
        totals = pips + 10 * (has_ace & (pips + 10 <= BLACKJACK))
        return np.minimum(totals, BUST), 1 - self.chances.sum(axis=0)


@cache
def _finished(start: Hand, rules: Rules) -> tuple[Draws, Floats]:
    """List the sets that finish the croupier's hand, and how many orders each can come in."""
    draws = croupier_draws(start, rules)
    rows, kinds = last_draws = np.nonzero(draws.next_rows < 0)
    sets = np.c_[draws.cards[rows] + ONE_OF[kinds], draws.next_totals[last_draws].clip(max=BUST)]
    orders: dict[tuple[int, ...], float] = defaultdict(float)
    for cards_and_total, count in zip(sets.tolist(), draws.orders[rows].tolist(), strict=True):
        orders[tuple(cards_and_total)] += count
    sets = np.array(list(orders))
    return Draws(sets[:, :-1].copy(), sets[:, -1]), np.array(list(orders.values()))


@cache
def _ways_to_draw(bits: int) -> Floats:
    """Tabulate at [k, n] the ways to draw k of n cards in order, for n below 2**bits."""
    choices = np.maximum(np.arange(2.0**bits) - np.arange(CROUPIER_STANDS_ON)[:, np.newaxis], 0)
    return np.vstack([np.ones(2**bits), choices.cumprod(axis=0)])
