"""What hitting, standing and doubling gain for each unit bet, by an exact search of one hand.

A hole card may be treated as drawn once the player is done. Here a croupier's natural beats any
hand, and takes its whole bet.
"""

from itertools import count
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Counts, Floats, Mask
from ..cards import BLACKJACK, Hand
from ..rules import Rules
from ..view import View
from .draws import BUST, NO_CARDS, UnfinishedDraws, by_value, player_draws
from .finals import NATURAL, Croupier, final_chances
from .values import NOT_OFFERED, ROUNDING

# What each total of the player's gains against each of the croupier's.
_RESULTS = np.sign(np.arange(BUST)[:, np.newaxis] - np.arange(NATURAL + 1.0))
_RESULTS[:, BUST] = 1


class Position(NamedTuple):
    """All that a hand's value depends on, beside the hand."""

    croupier: Croupier
    unseen: Counts
    discards: Counts  # which are drawn from if the unseen cards run out
    rules: Rules

    @classmethod
    def of(cls, view: View) -> "Position":
        unseen, discards = (by_value(list(each.values())) for each in (view.unseen, view.discards))
        return cls(Croupier.showing(view.up_value), unseen, discards, view.rules)

    @property
    def hole_cards(self) -> int:
        return int(self.rules.has_hole_card and self.croupier.has_one_card)

    def refilled(self, left: Counts) -> "Position":
        """Return the position once the discards are in play. `left` holds only any hole card."""
        return Position(self.croupier.after_all(left), self.discards, NO_CARDS, self.rules)


def hand_gains(hand: Hand, position: Position) -> list[float]:
    """Return the expected gains of hitting, standing and doubling."""
    search = HandSearch.of_every_hand(hand, position)
    return [float(each[0, 0]) for each in (search.hitting(), search.standing, search.doubling)]


def second_card_gains(hand: Hand, position: Position, parts: Counts) -> Floats:
    """Return the gains of hitting, standing and doubling, by shoe and by the next card.

    The first shoe is all the unseen cards, and is played in the best way. The others are `parts`,
    which are subsets of the first shoe, and are played with its choices.
    """
    search = HandSearch.of_every_hand(hand, position)
    hitting = search.hitting()
    gains = search.after_one_card(hitting)
    if not len(parts):
        return gains
    hits = hitting[0] >= search.standing[0] - ROUNDING
    is_reached = search.reached_by(hits)
    search = HandSearch(search.draws, search.hands[is_reached], position, parts)
    return np.vstack([gains, search.after_one_card(search.hitting(hits[is_reached]))])


class HandSearch:
    """A search of the hands that a player could draw to, the present one first, on some shoes.

    Attributes:
        hands: The rows of `draws` that are searched.
        chances: The chance of drawing each value next, for each shoe and hand.
        standing: The gain by standing, for each shoe and hand.
        doubling: The gain by doubling, for each shoe and each hand of at most one more card.
    """

    def __init__(
        self, draws: UnfinishedDraws, hands: Counts, position: Position, shoes: Counts
    ) -> None:
        self.draws, self.hands = draws, hands
        croupier, _, discards, rules = position
        totals, self._next = draws.totals[hands], draws.next_rows.take(hands, axis=0)
        pools = np.maximum(shoes[:, np.newaxis] - draws.cards.take(hands, axis=0), 0)
        sizes = np.einsum("shv->sh", pools)
        can_draw = sizes > position.hole_cards
        self.chances = pools * (can_draw / np.maximum(sizes, 1))[..., np.newaxis]

        finals = final_chances(croupier, pools.reshape(sizes.size, -1), discards, rules)
        results = _RESULTS.take(totals, axis=0)
        self.standing: Floats = np.einsum("sht,ht->sh", finals.reshape(*sizes.shape, -1), results)

        self._smallest = slice(np.searchsorted(draws.sizes[hands], 2))
        self.doubling = self.doubled(self._smallest)

        # The part of hitting's gain that comes from draws that lead to no other hand.
        self._ending = -np.einsum("shv,hv->sh", self.chances, self._next < 0)
        for shoe, row in zip(*np.nonzero(~can_draw), strict=True):
            hit, _, double = _from_discards(draws.hands[hands[row]], pools[shoe, row], position)
            self._ending[shoe, row], self.doubling[shoe, row : row + 1] = hit, double
        self._ending[:, totals == BLACKJACK] = NOT_OFFERED

    @classmethod
    def of_every_hand(cls, hand: Hand, position: Position) -> Self:
        draws = player_draws(*hand, below=BUST)
        return cls(draws, draws.within(position.unseen), position, position.unseen[np.newaxis])

    def doubled(self, some: slice) -> Floats:
        """Return the gain by doubling, for each shoe and some of the hands."""
        stood = np.full((len(self.standing), len(self.draws.cards) + 1), -1.0)  # last, a bust
        stood[:, self.hands] = self.standing
        drawn = self.chances[:, some] * stood.take(self._next[some], axis=1)
        gains: Floats = 2 * drawn.sum(axis=2)
        return gains

    def hitting(self, hits: Mask | None = None) -> Floats:
        """Return the gain of a hit, by shoe and hand. Later hits follow `hits`, or are best."""
        ending, standing = self._ending, self.standing
        if hits is not None:
            hits = hits & (ending != NOT_OFFERED)
            ending = np.where(hits, ending, NOT_OFFERED)
            standing = np.where(hits, NOT_OFFERED, standing)
        shoes = zip(self.chances, ending, standing, strict=True)
        return np.array([self.draws.work_back(self.hands, *shoe) for shoe in shoes])

    def reached_by(self, hits: Mask) -> Mask:
        """Mark the hands that are reached by any two more cards, and then by following `hits`."""
        sizes, is_reached = self.draws.sizes[self.hands], np.zeros(len(self.draws.cards) + 1, bool)
        is_reached[: np.searchsorted(self.draws.sizes, 3)] = True
        for size in count(2):
            if not (drawing := hits & (sizes == size) & is_reached[self.hands]).any():
                break
            is_reached[self._next[drawing]] = True
        return is_reached[self.hands]

    def after_one_card(self, hitting: Floats) -> Floats:
        first = self._smallest
        return np.dstack([hitting[:, first], self.standing[:, first], self.doubling])[:, 1:]


def _from_discards(hand: Hand, left: Counts, position: Position) -> list[float]:
    if position.discards.any():
        return hand_gains(hand, position.refilled(left))
    return [NOT_OFFERED] * 3
