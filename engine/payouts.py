"""What a hand wins at a casino's table.

Payouts are counted in tenths of the opening bet. A bet is a number of chips of 5, so those tenths
times its chips are a whole number of halves, and nothing is ever rounded.
"""

from .cards import BLACKJACK

BET, HALF_BET = 10, 5
NATURAL_PAYS = {"3:2": 15, "6:5": 12, "1:1": 10}

# A finished hand's result is its total, or one of these, which are above any total.
NATURAL, SURRENDERED = 32, 33


def hand_payout(hand: int, croupier: int, natural_pays: str) -> int:
    """Return what a hand that is not doubled wins, from its result and the croupier's."""
    if croupier == NATURAL:
        return 0 if hand == NATURAL else -BET
    if hand == NATURAL:
        return NATURAL_PAYS[natural_pays]
    if hand == SURRENDERED:
        return -HALF_BET
    if hand > BLACKJACK:
        return -BET
    lead = 1 if croupier > BLACKJACK else hand - croupier
    return BET * ((lead > 0) - (lead < 0))


def insurance_payout(croupier: int) -> int:
    return 2 * HALF_BET if croupier == NATURAL else -HALF_BET


def as_money(count: int, scale: int = 2) -> float:
    """Divide `count` by `scale`, giving an `int` whenever the amount is whole.

    >>> as_money(15), as_money(-10)
    (7.5, -5)
    """
    return count / scale if count % scale else count // scale


def plain_amount(amount: float) -> float:
    """Return an amount as an `int` if it is whole, as `as_money` does."""
    return as_money(int(2 * amount))
