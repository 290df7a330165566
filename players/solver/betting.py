"""Exact figures for the first hand of a pack under the betting rules."""

from collections import Counter
from functools import cache

from bj_bench.engine import RANKS, croupier_odds, hand_total
from bj_bench.engine.cards import BLACKJACK, SUITS, is_natural
from bj_bench.engine.odds.draws import BUST

from ..custom.later import COLUMNS

PACK = Counter(rank if rank in COLUMNS else "10" for rank in RANKS * SUITS)


def return_standing_on(limit: int) -> float:
    """Return the gain for each unit bet of a player who hits below `limit`."""

    @cache
    def gain(up_card: str, *hand: str) -> float:
        unseen = PACK - Counter([up_card, *hand])
        if len(hand) >= 2 and hand_total(hand)[0] >= limit:
            return _gain_of_standing(hand, up_card, unseen)
        gains = (count * gain(up_card, *sorted([*hand, card])) for card, count in unseen.items())
        return sum(gains) / unseen.total()

    return sum(count * gain(up_card) for up_card, count in PACK.items()) / PACK.total()


def croupier_totals(up_card: str) -> dict[int, float]:
    """Return the chance of each final total, given that the croupier has no natural."""
    unseen = PACK - Counter([up_card])
    odds, natural = croupier_odds(up_card, unseen), _chance_of_a_natural(up_card, unseen)
    odds[BLACKJACK] -= natural
    return {total: chance / (1 - natural) for total, chance in odds.items()}


def _gain_of_standing(hand: tuple[str, ...], up_card: str, unseen: Counter[str]) -> float:
    (total, _), natural = hand_total(hand), _chance_of_a_natural(up_card, unseen)
    if total > BLACKJACK:
        return -1
    if is_natural(hand):
        return 1 - natural
    odds = croupier_odds(up_card, unseen)
    won = sum(chance for final, chance in odds.items() if final < total or final == BUST)
    tied = odds.get(total, 0) - natural * (total == BLACKJACK)
    return won - (1 - won - tied)


def _chance_of_a_natural(up_card: str, unseen: Counter[str]) -> float:
    return (
        sum(count for card, count in unseen.items() if is_natural([up_card, card])) / unseen.total()
    )
