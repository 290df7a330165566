"""Exact figures for the first hand of a pack under the betting rules."""

from collections import Counter
from functools import cache

from bj_bench.engine import RANKS, Rules, croupier_odds, hand_total
from bj_bench.engine.cards import SUITS, is_natural
from bj_bench.engine.payouts import BET, NATURAL, hand_payout

from ..custom.later import COLUMNS

PACK = Counter(rank if rank in COLUMNS else "10" for rank in RANKS * SUITS)
_PEEKING = Rules(preset="casino")  # so that `croupier_odds` leaves out naturals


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
    return croupier_odds(up_card, PACK - Counter([up_card]), rules=_PEEKING)


def _gain_of_standing(hand: tuple[str, ...], up_card: str, unseen: Counter[str]) -> float:
    natural = sum(unseen[card] for card in unseen if is_natural([up_card, card])) / unseen.total()
    totals = croupier_odds(up_card, unseen, rules=_PEEKING)
    odds = {total: chance * (1 - natural) for total, chance in totals.items()} | {NATURAL: natural}
    ours = NATURAL if is_natural(hand) else hand_total(hand)[0]
    return sum(chance * hand_payout(ours, theirs, "1:1") for theirs, chance in odds.items()) / BET
