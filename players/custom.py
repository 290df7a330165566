"""Counts cards, and charges each move for the cards that it uses up."""

from functools import cache

from bj_bench.engine import VALUES, Action, View
from bj_bench.engine.cards import add_card

CARD_PRICE = 4.5 / 52  # what a card is worth in later wins


def decide(view: View) -> Action:
    unseen = view.unseen
    chances = [(VALUES[rank], count / (view.cards_left + 1)) for rank, count in unseen.items()]

    @cache
    def stand(mine: int, total: int, soft: bool) -> float:
        if not view.rules.croupier_draws(total, soft):
            return total > 21 or mine > total
        return sum(p * stand(mine, *add_card(total, soft, v)) for v, p in chances) - CARD_PRICE

    @cache
    def hit(total: int, soft: bool) -> float:
        return sum(p * best(*add_card(total, soft, v)) for v, p in chances) - CARD_PRICE

    def best(total: int, soft: bool) -> float:
        if total >= 21:
            return (total == 21) - CARD_PRICE
        return max(hit(total, soft), stand(max(total, 16), view.up_value, view.up_card == "A"))

    hitting = hit(view.total, view.soft)
    return Action.HIT if hitting == best(view.total, view.soft) else Action.STAND
