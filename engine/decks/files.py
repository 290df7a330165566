"""Reading and writing deck files, in the plain form "8;A;5;" and as people save them."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from ..cards import PACK_SIZE, RANKS, SUITS
from ..errors import InputError, check_type
from ..text import counted
from ..textfile import read_text
from .lines import decks_in_lines
from .records import decks_in_json, decks_in_table
from .written import FileDeck as FileDeck

MAX_FILE_MB = 16


def read_decks(path: str | PathLike[str]) -> list[list[str]]:
    """Read a deck file, and return each deck as a list of ranks in the order written."""
    check_type("path", path, (str, PathLike), "text or a path")
    return [[RANKS[card] for card in deck.cards] for deck in load_decks(Path(path))]


def load_decks(path: Path) -> list[FileDeck]:
    """Read the decks in a file, and refuse a file that has none."""
    text = read_text(path, max_mb=MAX_FILE_MB, errors="replace")
    decks = decks_in_json(path, text) or decks_in_table(path, text) or decks_in_lines(path, text)
    if not decks:
        raise InputError(f"{path}: holds no cards (a deck looks like 8;A;5;10;K;)")
    return decks


def irregularity(cards: bytes) -> str | None:
    """Say which cards are missing or extra, or return None if these are whole packs."""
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
    """Write a deck as one line of a deck file, such as "8;A;5;"."""
    return "".join(f"{rank};" for rank in ranks) + "\n"


def _copies(rank: str, count: int) -> str:
    return rank if count == 1 else f"{rank} (x{count})"
