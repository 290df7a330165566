"""Cards as a file gives them: what their numbers mean, and why they may be refused."""

from typing import NamedTuple

from ..cards import MAX_DECK_SIZE, PACK_SIZE, RANKS, unknown_card
from ..errors import InputError
from .spellings import NUMBER_CODES

_REMEDY = "write A, J, Q and K for those ranks"
_NUMBERED_SUITS = {NUMBER_CODES[1], *map(RANKS.index, "234")}


class FileDeck(NamedTuple):
    """A deck, or one line of a deck, with the place that it was read from."""

    source: str
    cards: bytes  # rank indexes


def with_ranks_for_numbers(decks: list[FileDeck]) -> list[FileDeck]:
    """Turn the numbers 1 and 11 to 14 into ranks, or refuse a file where they are ambiguous."""
    cards = b"".join(deck.cards for deck in decks)
    if not (numbers := {number for number, code in NUMBER_CODES.items() if code in cards}):
        return decks
    if problem := _ambiguity(cards, numbers):
        source, place, code = next(
            (deck.source, place, code)
            for deck in decks
            for place, code in enumerate(deck.cards, 1)
            if code >= len(RANKS)
        )
        number = next(number for number in numbers if NUMBER_CODES[number] == code)
        raise InputError(f"{source}, card {place}: unknown card '{number}': {problem}")
    ranks = bytes.maketrans(bytes(NUMBER_CODES.values()), bytes(map(RANKS.index, "AJQKA")))
    return [FileDeck(source, cards.translate(ranks)) for source, cards in decks]


def not_a_card(source: str, place: int, word: str, hint: str = "") -> InputError:
    if len(word) <= 2 and word.isdecimal() and int(word) <= PACK_SIZE:
        hint = f"; cards numbered from 0, or up to 52, could be in any order, so {_REMEDY}"
    elif word.lower().startswith("joker"):
        hint = "; take the jokers out"
    return InputError(f"{source}, card {place}: {unknown_card(word)}{hint}")


def too_long(source: str) -> InputError:
    return InputError(f"{source}: more than the limit of {MAX_DECK_SIZE:,} cards in a deck")


def _ambiguity(cards: bytes, numbers: set[int]) -> str | None:
    if letters := {rank for rank in "AJQK" if RANKS.index(rank) in cards}:
        only_the_ace = numbers == {1} and letters == {*"JQK"} and RANKS.index("10") in cards
        return None if only_the_ace else f"the file has both letters and numbers; {_REMEDY}"
    halves = {*cards[::2]}, {*cards[1::2]}
    if len(cards) >= PACK_SIZE and any(half <= _NUMBERED_SUITS for half in halves):
        return "every other number is 1 to 4, as suits would be; keep only the ranks"
    if {1, 14} <= numbers:
        return f"the numbers run from 1 to 14, so either could be the ace; {_REMEDY}"
    if numbers <= {1, 11}:
        return f"with no 12 or 13, these numbers could be ranks or points; {_REMEDY}"
    return None
