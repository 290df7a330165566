"""The reasons for which a bet is refused."""

from typing import Literal

from .rules import CHIP

Refusal = Literal["not positive", "not a multiple of 5", "more than the pot", "more than max_bet"]


def bet_refusal(bet: int, pot: float, max_bet: int | None = None) -> Refusal | None:
    if bet <= 0:
        return "not positive"
    if bet % CHIP:
        return "not a multiple of 5"
    if bet > pot:
        return "more than the pot"
    return "more than max_bet" if max_bet is not None and bet > max_bet else None
