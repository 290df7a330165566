"""Cards and what a hand of them is worth.

Players and files name a card by its rank as text. Arrays hold its index in `RANKS`.
"""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from .errors import InputError, quoted, wrong_type

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
"""The thirteen ranks, from "A" to "K", in the order that arrays index them."""
VALUES: Mapping[str, int] = MappingProxyType(
    dict(zip(RANKS, (11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), strict=True))
)
"""The points of each rank, with an ace as 11."""
NO_CARD = len(RANKS)  # stands in for a rank's index where there is no card

SUITS = 4
PACK_SIZE = SUITS * len(RANKS)
MAX_DECK_SIZE = 10_000
BLACKJACK = 21

Hand = tuple[int, bool]  # its total, and whether it is soft
NO_HAND: Hand = (0, False)

# Every accepted way to write a rank, with the rank's index.
SPELLINGS = {
    spelling: index
    for index, rank in enumerate(RANKS)
    for spelling in (rank, f"{rank}.0" if rank.isdecimal() else rank.lower())
} | dict.fromkeys("Tt", RANKS.index("10"))

_NAMES = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES: Mapping[str, str] = MappingProxyType(dict(zip(_NAMES.split(), RANKS, strict=True)))


def rank_index(card: str) -> int:
    """Return the index in `RANKS` of a card, in any of its `SPELLINGS`."""
    try:
        return SPELLINGS[str(card)]
    except KeyError:
        raise InputError(unknown_card(str(card))) from None


def count_ranks(counts: Mapping[str, int]) -> list[int]:
    """Put the counts of unseen cards in the order of `RANKS`. A rank left out counts zero."""
    if not hasattr(counts, "items"):
        raise wrong_type("unseen", counts, 'a dict of counts, such as {"A": 4}')
    in_order = [0] * len(RANKS)
    for card, count in counts.items():
        if count < 0:
            raise InputError(f"the count of {card!r} is negative")
        in_order[rank_index(card)] += count
    if sum(in_order) > MAX_DECK_SIZE:
        raise InputError(f"more than the limit of {MAX_DECK_SIZE:,} cards")
    return in_order


def unknown_card(text: str) -> str:
    return f"unknown card {quoted(text)} (the cards are 2 to 10, J, Q, K and A)"


def add_card(total: int, soft: bool, value: int) -> tuple[int, bool]:
    """Return a hand's total after one more card, and whether an ace in it still counts 11."""
    total += value
    high_aces = soft + (value == VALUES["A"])
    while total > BLACKJACK and high_aces:
        total -= 10
        high_aces -= 1
    return total, high_aces > 0


def is_natural(hand: Sequence[str]) -> bool:
    return len(hand) == 2 and hand_total(hand)[0] == BLACKJACK


def hand_total(hand: Iterable[str]) -> tuple[int, bool]:
    """Return a hand's best total, and whether it is soft (an ace in it counts 11).

    >>> hand_total(["A", "6"]), hand_total(["A", "6", "K"])
    ((17, True), (17, False))
    """
    total, soft = 0, False
    for rank in hand:
        total, soft = add_card(total, soft, VALUES[rank])
    return total, soft
