"""What each action gains, and a whole round, for each unit of opening bet.

With the peek, every decision is made knowing that the croupier has no natural. The search does not
know that. So its losses to naturals are given back, and each gain is divided by the chance that
there is no natural.
"""

from collections.abc import Collection

from ..actions import Action
from ..cards import BLACKJACK, RANKS, VALUES, Hand, hand_total
from ..errors import InputError
from ..offers import actions_in, two_card_offers
from ..payouts import BET, NATURAL_PAYS
from ..rules import MOST_HANDS, Rules
from .croupier import PEEK_WOULD_END_IT
from .draws import CARD_VALUES
from .gains import Position, hand_gains
from .splits import split_gain
from .values import NOT_OFFERED, CasinoValues

_ENOUGH_BETS = 2 * MOST_HANDS


def action_gains(
    hand: Hand,
    position: Position,
    actions: Collection[Action],
    splits: int = 0,
    spare_bets: int = _ENOUGH_BETS,
) -> CasinoValues:
    """Value each action. The pot can pay `spare_bets` more bets than are at stake."""
    natural = float(position.croupier.chance_of_natural(position.unseen))
    ruled_out = natural * position.hole_cards
    if ruled_out == 1:
        raise InputError(PEEK_WOULD_END_IT)
    hit, stand, double = hand_gains(hand, position)
    gains = {
        Action.HIT: hit + ruled_out,
        Action.STAND: stand + ruled_out,
        Action.DOUBLE: double + 2 * ruled_out,
        Action.SPLIT: NOT_OFFERED,
        Action.SURRENDER: -(1 + natural) / 2 + ruled_out,
    }
    if Action.SPLIT in actions:
        total, soft = hand
        kind = CARD_VALUES.index(VALUES["A"] if soft else total // 2)
        gains[Action.SPLIT] = split_gain(kind, position, splits, spare_bets - 1)
    offered = (gain if action in actions else NOT_OFFERED for action, gain in gains.items())
    return CasinoValues(*(gain / (1 - ruled_out) for gain in offered))


def dealt_gain(first: int, second: int, position: Position) -> float:
    """Return the gain of best play with two cards, given as indexes of `CARD_VALUES`."""
    croupier, unseen, _, rules = position
    hand = hand_total([RANKS[first], RANKS[second]])
    natural = float(croupier.chance_of_natural(unseen))
    if hand[0] == BLACKJACK:
        return (1 - natural) * natural_gain(rules)
    if (ended := natural * position.hole_cards) == 1:
        return -1
    actions = actions_in(two_card_offers(rules, first, second, splits=0, can_pay=True))
    return (1 - ended) * max(action_gains(hand, position, actions)) - ended


def natural_gain(rules: Rules) -> float:
    return NATURAL_PAYS[rules.natural_pays] / BET if "natural_pays" in rules.spec.settings else 1
