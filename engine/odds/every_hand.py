"""What each action gains with every hand against every up card, when a round is dealt from a shoe.

The gains are those of `action_values`, but from before the peek: they include the opening bet that
a croupier's natural takes. So they add up, by each hand's chance, to the return of the round.
"""

from functools import cache

import numpy as np

from ..actions import CODES, SPLIT
from ..arrays import Counts, Floats
from ..cards import BLACKJACK, NO_HAND
from ..offers import HIT_OR_STAND, NOTHING, two_card_offers
from ..rules import MOST_HANDS, Rules
from .draws import BUST, CARD_VALUES, NO_CARDS, ONE_OF, UnfinishedDraws, player_draws
from .finals import Croupier
from .gains import HandSearch, Position
from .money import natural_gain
from .splits import split_gain
from .values import NOT_OFFERED

ACTIONS = tuple(CODES)  # the order of the actions in the arrays

_HITTING = ACTIONS.index("hit")
_KINDS = range(len(CARD_VALUES))


class EveryHand:
    """The odds of a round under rules with bets, from a shoe of a pack or more.

    Attributes:
        hands: Every set of cards that is not bust.
        offers: The offers for each hand, if it has not been split.
        dealt: The chance of being dealt each hand, by up card and hand.
        gains: The gain for each unit of opening bet, by up card, hand and action, with the best
            play after it. A hand that has no choice has only the gain of standing.
    """

    def __init__(self, shoe: Counts, rules: Rules) -> None:
        self.hands, self.offers = _hands(), _offers(rules)
        self._drawing = np.empty((len(_KINDS), *self.hands.cards.shape))
        self.gains: Floats = np.empty((len(_KINDS), len(self.offers), len(ACTIONS)))
        for up, value in enumerate(CARD_VALUES):
            self._search(up, Position(Croupier.showing(value), shoe - ONE_OF[up], NO_CARDS, rules))

        self.dealt: Floats = np.zeros(self.gains.shape[:2])
        self.dealt[:, 0] = shoe / shoe.sum()
        self._draw(self.dealt, np.ones_like(self.dealt), range(2))
        self.dealt *= self.hands.sizes == 2

    @property
    def best_return(self) -> float:
        """The gain of a round with the best play for each hand's own cards, and no insurance."""
        return float((self.dealt * self.gains.max(axis=2)).sum())

    def chances(self, choices: Counts) -> Floats:
        """Return the chance of holding each hand, given the action chosen with each.

        The hands that come of a split are left out, since they are part of its gain.
        """
        chances = self.dealt.copy()
        self._draw(chances, 1.0 * (choices == _HITTING), range(2, self.hands.sizes[-1]))
        return chances

    def return_of(self, choices: Counts) -> float:
        """Return the gain of a round, given the action chosen with each hand until a split."""
        chosen = np.take_along_axis(self.gains, choices[..., np.newaxis], axis=2)[..., 0]
        costs = self.gains.max(axis=2) - chosen
        return self.best_return - float((self.chances(choices) * costs).sum())

    def _draw(self, chances: Floats, drawing: Floats, sizes: range) -> None:
        """Pass the chances of hands that draw a card on to the hands that they become."""
        next_rows = self.hands.next_rows
        for size in sizes:
            rows, kinds = np.nonzero((self.hands.sizes == size)[:, np.newaxis] & (next_rows >= 0))
            passed = chances[:, rows] * drawing[:, rows] * self._drawing[:, rows, kinds]
            np.add.at(chances.T, next_rows[rows, kinds], passed.T)

    def _search(self, up: int, position: Position) -> None:
        croupier, unseen, _, rules = position
        hands, gains = self.hands, self.gains[up]
        search = HandSearch(hands, np.arange(len(gains)), position, unseen[np.newaxis])
        self._drawing[up] = search.chances[0]

        natural = croupier.chance_of_natural(np.maximum(unseen - hands.cards, 0))
        ruled_out = natural * position.hole_cards  # a natural that the peek finds takes one bet
        hit, stand, double, split, surrender = gains.T
        hit[:], stand[:] = search.hitting()[0], search.standing[0]
        double[:] = search.doubled(slice(None))[0] + ruled_out
        surrender[:] = -(1 + natural) / 2
        for row in np.flatnonzero(self.offers >> SPLIT & 1):
            after_deal = position._replace(unseen=unseen - hands.cards[row])
            kind = int(hands.cards[row].argmax())
            split[row] = split_gain(kind, after_deal, 0, 2 * MOST_HANDS) - ruled_out[row]

        is_natural = (hands.sizes == 2) & (hands.totals == BLACKJACK)
        stand[is_natural] = (1 - natural[is_natural]) * natural_gain(rules)
        is_offered = self.offers[:, np.newaxis] >> np.array([*CODES.values()]) & 1 == 1
        is_offered[:, ACTIONS.index("stand")] = True
        gains[~is_offered] = NOT_OFFERED


def _hands() -> UnfinishedDraws:
    return player_draws(*NO_HAND, below=BUST)


@cache
def _offers(rules: Rules) -> Counts:
    hands = _hands()
    offers = np.where((hands.sizes > 2) & (hands.totals < BLACKJACK), HIT_OR_STAND, NOTHING)
    for row in np.flatnonzero(hands.sizes == 2):
        first, second = np.repeat(_KINDS, hands.cards[row]).tolist()
        offers[row] = two_card_offers(rules, first, second, splits=0, can_pay=True)
    return offers
