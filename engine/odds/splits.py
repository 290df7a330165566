"""What splitting a pair gains, if the player splits again whenever that is offered.

Each split hand is played in the way that is best for the first. Then the cards that other hands
draw do not change a hand's expected gain, except for what is known of them: each second card either
was of the pair's value, and made another hand, or was not. "Was not" is "was any card" less "was",
so the gain is a weighted sum of one hand's gain with 0, 1, 2... more of the pair's value gone.
"""

from functools import cache

import numpy as np

from ..actions import DOUBLE, HIT
from ..arrays import Floats, Mask
from ..cards import NO_HAND, VALUES, add_card
from ..offers import two_card_offers
from ..rules import MOST_HANDS, Rules
from .draws import CARD_VALUES, ONE_OF
from .gains import Position, second_card_gains
from .values import NOT_OFFERED, ROUNDING

_STAKES = np.array([1, 1, 2])  # the bets at stake after hitting, standing and doubling
_ACE = CARD_VALUES.index(VALUES["A"])


def split_gain(kind: int, position: Position, splits: int, spare_bets: int) -> float:
    """Return the gain of splitting. With the peek, a croupier's natural counts as no gain.

    Args:
        kind: The place of the pair's value in `CARD_VALUES`.
        splits: How often the round has been split already.
        spare_bets: How many more bets the pot can pay, once this split is paid for.
    """
    if position.unseen.sum() == position.hole_cards:
        position = position.refilled(position.unseen)
    croupier, unseen, _, rules = position
    resplits = rules.split_hands - splits - 2 if kind != _ACE or rules.resplit_aces else 0
    cards_to_spare = max(unseen.sum() - position.hole_cards - 2, 0)
    resplits = min(resplits, spare_bets, cards_to_spare // 2)

    gone = np.arange(min(2 * resplits, unseen[kind]) + 1)
    shoes = unseen - gone[:, np.newaxis] * ONE_OF[kind]
    seconds = np.flatnonzero(unseen)
    gains = second_card_gains(add_card(*NO_HAND, CARD_VALUES[kind]), position, shoes[1:])
    if rules.has_hole_card:
        naturals = croupier.chance_of_natural(shoes[:, np.newaxis] - ONE_OF[seconds])
        gains += naturals[..., np.newaxis] * _STAKES

    offered = np.where(_offered(kind, rules, spare_bets > 0)[seconds], gains[0], NOT_OFFERED)
    choices = (offered >= offered.max(axis=1, keepdims=True) - ROUNDING).argmax(axis=1)
    chances = shoes / shoes.sum(axis=1, keepdims=True)
    by_second = chances[:, seconds] * gains[:, np.arange(len(seconds)), choices]

    in_a_row = np.cumprod([1, *chances[:-1, kind]])
    of_any, of_a_pair = _weights(2, resplits)[:, gone] * in_a_row
    return float(of_any @ by_second.sum(axis=1) + of_a_pair @ by_second @ (seconds == kind))


@cache
def _offered(kind: int, rules: Rules, can_pay: bool) -> Mask:
    """Tell whether a split hand may hit, stand and double, for each second card."""
    offers = [
        two_card_offers(rules, kind, second, 1, can_pay) for second in range(len(CARD_VALUES))
    ]
    return np.array([[each >> HIT & 1, True, each >> DOUBLE & 1] for each in offers], bool)


@cache
def _weights(waiting: int, resplits: int) -> Floats:
    """Express the gain of `waiting` one-card hands as weights on one unsplit hand's gains.

    Column n is for a shoe with n cards of the pair's value gone. The first row weighs the hand's
    gain with any second card, and the second row only its gain with a card of the pair's value.
    """
    weights = np.zeros((2, 2 * MOST_HANDS))
    if not (waiting and resplits):
        weights[0, 0] = waiting
        return weights
    if_it_is, if_not = _weights(waiting + 1, resplits - 1), _weights(waiting - 1, resplits)
    weights[:, 0] = 1, -1
    return weights + if_not + np.roll(if_it_is - if_not, 1, axis=1)
