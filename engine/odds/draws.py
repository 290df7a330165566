"""Every set of cards that the croupier, or the player, could go on to draw.

For odds only a card's value matters, so a set of cards is ten counts: aces, twos and so on up to
the ten-valued cards. The sets are listed once, and weighed afresh for each position.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..arrays import Counts, Floats
from ..cards import BLACKJACK, Hand, add_card
from ..rules import Rules

CARD_VALUES = (11, 2, 3, 4, 5, 6, 7, 8, 9, 10)
PIPS = np.arange(1, 11)  # `CARD_VALUES`, with an ace as 1
NO_CARDS = np.zeros(len(CARD_VALUES), np.intp)
ONE_OF = np.eye(len(CARD_VALUES), dtype=np.intp)  # for each value, the set of one such card
BUST = BLACKJACK + 1  # stands for every total over 21

# While they are listed, the sets are packed into whole numbers, with `_BITS` for each count.
_NOTHING, _BITS = 0, 5
_SHIFTS = _BITS * np.arange(len(CARD_VALUES))


@dataclass(eq=False)
class Draws:
    """Sets of cards, smallest first, each with the total that it brings a hand to."""

    cards: Counts
    totals: Counts

    def __post_init__(self) -> None:
        self.sizes: Counts = self.cards.sum(axis=1)
        self._columns = self.cards.T.astype(np.int16, order="C")

    def within(self, pool: Counts) -> Counts:
        """Return the rows of the sets that can be drawn from this pool."""
        return np.flatnonzero((self._columns <= pool.astype(np.int16)[:, np.newaxis]).all(axis=0))


@dataclass(eq=False)
class UnfinishedDraws(Draws):
    """The sets after which a hand may draw again. The first is the empty set."""

    hands: list[Hand]
    next_totals: Counts  # for each value drawn next
    next_rows: Counts  # for each value drawn next, the row of the new set; -1 if there is none

    @cached_property
    def orders(self) -> Floats:
        """For each set, how many orders of its values do not finish the hand sooner."""
        orders = np.zeros(len(self.cards) + 1)  # the spare last entry is where -1 leads
        orders[0] = 1
        for row, larger in enumerate(self.next_rows):
            orders[larger] += orders[row]
        return orders[:-1]

    def work_back(self, rows: Counts, chances: Floats, ending: Floats, standing: Floats) -> Floats:
        """Compute what hitting is worth after each set, working back from the largest.

        Args:
            rows: The sets that can be drawn. The other arrays have a row for each.
            chances: The chance that each value is drawn next.
            ending: The part of hitting's worth that comes from draws that lead to no larger set.
        """
        hitting, next_rows = ending.copy(), self.next_rows.take(rows, axis=0)
        best = np.zeros(len(self.cards) + 1)  # the spare last entry is where -1 leads
        edges = [0, *np.bincount(self.sizes[rows]).cumsum().tolist()]
        for level in map(slice, edges[-2::-1], edges[::-1]):
            hitting[level] += (chances[level] * best[next_rows[level]]).sum(axis=1)
            best[rows[level]] = np.maximum(hitting[level], standing[level])
        return hitting


def by_value(by_rank: list[int]) -> Counts:
    """Merge the counts of 10, J, Q and K, so that thirteen counts become ten."""
    tens = len(CARD_VALUES) - 1
    return np.array([*by_rank[:tens], sum(by_rank[tens:])])


@cache
def croupier_draws(start: Hand, rules: Rules) -> UnfinishedDraws:
    return _draws(start, rules.croupier_draws)


@cache
def player_draws(total: int, soft: bool, below: int = BLACKJACK) -> UnfinishedDraws:
    return _draws((total, soft), lambda total, _: total < below)


def _draws(start: Hand, goes_on: Callable[[int, bool], bool]) -> UnfinishedDraws:
    hands, rows = [(_NOTHING, start)], {_NOTHING: 0}
    next_totals, next_rows = [], []
    for cards, hand in hands:  # the list grows as larger sets are found
        for card, new_hand in _one_more(hand):
            if cards + card not in rows and goes_on(*new_hand):
                rows[cards + card] = len(hands)
                hands.append((cards + card, new_hand))
            next_totals.append(new_hand[0])
            next_rows.append(rows.get(cards + card, -1))
    return UnfinishedDraws(
        cards=(np.array(list(rows), np.int64)[:, np.newaxis] >> _SHIFTS) % 2**_BITS,
        totals=np.array([total for _, (total, _) in hands]),
        hands=[hand for _, hand in hands],
        next_totals=np.reshape(next_totals, (len(hands), -1)),
        next_rows=np.reshape(next_rows, (len(hands), -1)),
    )


@cache
def _one_more(hand: Hand) -> list[tuple[int, Hand]]:
    """List each card value as a packed set of one card, with the hand that it makes."""
    return [(1 << _BITS * at, add_card(*hand, value)) for at, value in enumerate(CARD_VALUES)]
