"""Deck files of plain text: lines of cards, and perhaps titles."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..cards import MAX_DECK_SIZE, PACK_SIZE, RANK_NAMES, RANKS, SPELLINGS, VALUES
from ..errors import InputError
from .spellings import (
    RANK_CODES,
    SUIT_SIGNS,
    SUIT_WORDS,
    card_words,
    code_of,
    suited_codes,
    without_suits,
)
from .written import FileDeck, not_a_card, too_long, with_ranks_for_numbers

_SEPARATORS = str.maketrans(dict.fromkeys(";,\"'\u2018\u2019\u201c\u201d\u200b\x1a", " "))
_MISTYPED_CARD = re.compile(rf"[^\W_]{{1,2}}|10[^\W_]|\w+[{SUIT_SIGNS}]|[{SUIT_SIGNS}]\w+")
_NUMBER_IN_BRACKETS = re.compile(r"[(\[]\d+[)\]]")
_MOST_WORDS = 5 * MAX_DECK_SIZE  # a card may be "( ace of spades )"


class _Line(NamedTuple):
    number: int
    words: list[str]


def decks_in_lines(path: Path, text: str) -> list[FileDeck]:
    """Read each line as a deck if any line holds a pack or more, or else all as one deck."""
    lines: list[FileDeck] = []
    title: _Line | None = None  # the first title that comes after a line of cards
    title_is_inside = has_a_pack = False
    for line in _lines(path, text):
        if not _is_title(line.words):
            source = f"{path}, line {line.number}"
            lines.append(FileDeck(source, _cards(source, line.words)))
            title_is_inside = title is not None
            has_a_pack |= len(lines[-1].cards) >= PACK_SIZE
            if len(lines) > MAX_DECK_SIZE and not has_a_pack:
                raise too_long(str(path))
        elif lines and not title:
            title = line

    if len(lines) > 1 and has_a_pack:
        return with_ranks_for_numbers(lines)
    if title and title_is_inside:
        # In the middle of a deck, a line of words is more likely a card gone wrong than a title.
        raise _unknown_card(f"{path}, line {title.number}", title.words)
    cards = b"".join(line.cards for line in with_ranks_for_numbers(lines))
    if len(cards) > MAX_DECK_SIZE:
        raise too_long(str(path))
    return [FileDeck(str(path), cards)] if cards else []


def _lines(path: Path, text: str) -> Iterator[_Line]:
    for number, line in enumerate(text.translate(_SEPARATORS).split("\n"), start=1):
        if len(words := line.partition("#")[0].split(maxsplit=_MOST_WORDS)) > _MOST_WORDS:
            raise too_long(f"{path}, line {number}")
        if words:
            yield _Line(number, words)


def _is_title(written: list[str]) -> bool:
    """A title has no plain card in it, and is mostly words that do not look like cards."""
    if not SPELLINGS.keys().isdisjoint(written) or all(map(_MISTYPED_CARD.fullmatch, written)):
        return False
    words = card_words(text := " ".join(written))
    if not (ranks := without_suits(words)) or _NUMBER_IN_BRACKETS.fullmatch(text):
        return True
    if all(code_of(word) is not None for word in ranks):
        return False
    if len(words) >= len(RANKS) and 2 * sum(not word.isalpha() for word in ranks) > len(words):
        return not any(map(str.isalnum, text))  # cards in a form that is not known, or a border
    suited = sum(word in suited_codes() for word in ranks)
    named = max(sum(word in RANK_NAMES for word in ranks), words.count("of") - ranks.count("of"))
    return 2 * (suited + named) + bool(suited) <= len(ranks)


def _cards(source: str, words: list[str]) -> bytes:
    try:
        cards = bytes([SPELLINGS[word] for word in words])
    except KeyError:
        cards = _cards_in_other_forms(source, words)
    if len(cards) > MAX_DECK_SIZE:
        raise too_long(source)
    return cards


def _cards_in_other_forms(source: str, written: list[str]) -> bytes:
    words = card_words(" ".join(written))
    ranks = without_suits(words)
    cards = bytes(code for code in map(code_of, ranks) if code is not None)
    if len(cards) < len(ranks) or not cards:
        raise _unknown_card(source, written)
    if (suits := sum(word in SUIT_WORDS for word in words)) == 1 and _has_its_points(ranks):
        return cards[:1]
    if suits and suits != sum(word in RANK_CODES for word in ranks):
        advice = "give every card on the line a suit, or none, or head the columns 'rank,suit,...'"
        raise InputError(f"{source}: the ranks and the suits do not pair up; {advice}")
    return cards


def _has_its_points(ranks: list[str]) -> bool:
    """Tell whether these words are one rank and its points, as in "King,Hearts,10"."""
    index = RANK_CODES.get(ranks[0], len(RANKS))
    if len(ranks) != 2 or index >= len(RANKS):
        return False
    return ranks[1] in map(str, (VALUES[RANKS[index]], index + 1, index or 14))


def _unknown_card(source: str, written: list[str]) -> InputError:
    words = card_words(" ".join(written))
    ranks = enumerate(without_suits(words), 1)
    place, word = next((each for each in ranks if code_of(each[1]) is None), (1, written[0]))
    word = next((each for each in written if each.lower() == word), word)
    hint = "; if this line is a title, begin it with #" if place == 1 and len(word) > 3 else ""
    return not_a_card(source, place, word, hint)
