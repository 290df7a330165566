"""Deck files, as the task's generator writes them and as people save them."""

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ..cards import MAX_DECK_SIZE, PACK_SIZE, RANKS, SPELLINGS, SUITS, unknown_card
from ..errors import InputError
from ..text import counted
from ..textfile import read_text

MAX_FILE_MB = 16
_SEPARATORS = str.maketrans(dict.fromkeys(";,\"'\u2018\u2019\u201c\u201d\u200b\x1a", " "))
_MISTYPED_CARD = re.compile(r"[^\W_]{1,2}|10[^\W_]")


class FileDeck(NamedTuple):
    """A deck, and where it was read."""

    source: str
    cards: bytes  # rank indexes


class _Line(NamedTuple):
    number: int
    words: list[str]


def read_decks(path: str | PathLike[str]) -> list[list[str]]:
    """The decks in a file, each as a list of ranks in the order written."""
    return [[RANKS[card] for card in deck.cards] for deck in load_decks(Path(path))]


def load_decks(path: Path) -> list[FileDeck]:
    """The decks in a file: one for each line if any line holds a pack or more, else just one."""
    lines: list[tuple[int, bytes]] = []
    titles: list[_Line] = []
    for line in _lines(read_text(path, max_mb=MAX_FILE_MB, errors="replace")):
        if not _is_title(line.words):
            lines.append((line.number, _cards(path, line)))
        elif lines and not titles:
            titles.append(line)
    if not lines:
        raise InputError(f"{path}: holds no cards (a deck looks like 8;A;5;10;K;)")

    if len(lines) > 1 and any(len(cards) >= PACK_SIZE for _, cards in lines):
        return [FileDeck(f"{path}, line {number}", cards) for number, cards in lines]
    if titles and titles[0].number < lines[-1][0]:
        # In the middle of a deck, a line of words is more likely a card gone wrong than a title.
        raise _unknown_card(path, titles[0])
    cards = b"".join(cards for _, cards in lines)
    if len(cards) > MAX_DECK_SIZE:
        raise _too_long(str(path))
    return [FileDeck(str(path), cards)]


def irregularity(cards: bytes) -> str | None:
    """What is missing or extra, if these cards are not whole packs."""
    packs = max(1, round(len(cards) / PACK_SIZE))
    surplus = {rank: cards.count(index) - packs * SUITS for index, rank in enumerate(RANKS)}
    missing = [_copies(rank, -count) for rank, count in surplus.items() if count < 0]
    extra = [_copies(rank, count) for rank, count in surplus.items() if count > 0]
    faults = [
        f"{label} {', '.join(ranks)}"
        for label, ranks in (("missing", missing), ("extra", extra))
        if ranks
    ]
    if not faults:
        return None
    return f"{counted(len(cards), 'card')}, not {counted(packs, 'whole pack')}: {'; '.join(faults)}"


def format_deck(ranks: Iterable[str]) -> str:
    """A deck in the generator's format."""
    return "".join(f"{rank};" for rank in ranks) + "\n"


def _lines(text: str) -> Iterator[_Line]:
    for number, line in enumerate(text.translate(_SEPARATORS).split("\n"), start=1):
        if words := line.partition("#")[0].split(maxsplit=MAX_DECK_SIZE):
            yield _Line(number, words)


def _is_title(words: list[str]) -> bool:
    """A title has no card in it, and is more than a few mistyped ones, such as "11" or "KH"."""
    return SPELLINGS.keys().isdisjoint(words) and not all(map(_MISTYPED_CARD.fullmatch, words))


def _cards(path: Path, line: _Line) -> bytes:
    if len(line.words) > MAX_DECK_SIZE:
        raise _too_long(f"{path}, line {line.number}")
    try:
        return bytes([SPELLINGS[word] for word in line.words])
    except KeyError:
        raise _unknown_card(path, line) from None


def _unknown_card(path: Path, line: _Line) -> InputError:
    place, word = next(pair for pair in enumerate(line.words, 1) if pair[1] not in SPELLINGS)
    hint = "; if this line is a title, begin it with #" if place == 1 and len(word) > 3 else ""
    return InputError(f"{path}, line {line.number}, card {place}: {unknown_card(word)}{hint}")


def _too_long(place: str) -> InputError:
    return InputError(f"{place}: more than the limit of {MAX_DECK_SIZE:,} cards in a deck")


def _copies(rank: str, count: int) -> str:
    return rank if count == 1 else f"{rank} (x{count})"
