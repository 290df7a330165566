"""What a player is offered. A set of moves is one byte, with the bit `1 << code` for each."""

from functools import cache

from .actions import CODES, DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from .cards import BLACKJACK, RANKS, VALUES, hand_total
from .rules import Rules
from .text import alternatives

NOTHING = 0  # no action is on offer, as when a bet is asked for
HIT_OR_STAND = 1 << HIT | 1 << STAND
INSURANCE = 1 << DECLINE | 1 << INSURE

_DOUBLED_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}  # no soft hand has these totals


def two_card_offers(rules: Rules, first: int, second: int, splits: int, can_pay: bool) -> int:
    """Return the offers for a hand of two cards, or `NOTHING` if it must stand.

    Args:
        first, second: Indexes of ranks.
        splits: How often the round has been split.
        can_pay: Whether the pot holds one more bet, beside all that is at stake.
    """
    cards = RANKS[first], RANKS[second]
    total, _ = hand_total(cards)
    may_split = can_pay and VALUES[cards[0]] == VALUES[cards[1]] and splits + 1 < rules.split_hands
    if splits and cards[0] == "A":
        return 1 << STAND | 1 << SPLIT if may_split and rules.resplit_aces else NOTHING
    if total == BLACKJACK:
        return NOTHING
    may_double = can_pay and (rules.double == "any" or total in _DOUBLED_TOTALS[rules.double])
    may_double &= rules.double_after_split or not splits
    may_surrender = rules.surrender and not splits
    offers = HIT_OR_STAND | may_double << DOUBLE | may_split << SPLIT | may_surrender << SURRENDER
    return offers & offers_of(rules.spec.actions)


@cache
def offers_of(actions: tuple[Action, ...]) -> int:
    return sum(1 << CODES[action] for action in actions)


@cache
def actions_in(offers: int) -> tuple[Action, ...]:
    return tuple(action for action, code in CODES.items() if offers >> code & 1)


def not_on_offer(answer: object, offers: int) -> str:
    return f"answered {answer!r}, not {alternatives(actions_in(offers))}"
