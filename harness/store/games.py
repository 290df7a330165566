"""`games.sqlite`: every move of a run, so that any game can be played again without its player."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bj_bench.engine import InputError
from bj_bench.engine.decks import Decks
from bj_bench.harness.match import Hits

FILE = "games.sqlite"
FORMAT = 1

_SCHEMA = f"""
    PRAGMA user_version = {FORMAT};
    CREATE TABLE batches (first_deck INTEGER PRIMARY KEY, decks INTEGER NOT NULL, cards BLOB);
    CREATE TABLE moves (
        first_deck INTEGER, player INTEGER, hits BLOB NOT NULL, PRIMARY KEY (first_deck, player)
    );
"""


class StoredBatch(NamedTuple):
    indexes: range  # of its decks, from 0
    decks: Decks | None  # None if the seed gives them
    hits: dict[int, Hits]  # by each player's number; one that was already disqualified has none


class GameStore:
    def __init__(self, path: Path) -> None:
        self._path = path

    def create(self) -> None:
        with self._open("rwc") as database:
            database.executescript(_SCHEMA)

    def add(self, indexes: range, decks: Decks | None, hits: Sequence[Hits | None]) -> None:
        """Store a batch, whole or not at all."""
        first, cards = indexes.start + 1, decks and decks.cards.tobytes()
        moves = [
            (first, number, each.tobytes())
            for number, each in enumerate(hits, start=1)
            if each is not None
        ]
        with self._open("rw") as database:
            database.execute("INSERT INTO batches VALUES (?, ?, ?)", (first, len(indexes), cards))
            database.executemany("INSERT INTO moves VALUES (?, ?, ?)", moves)

    def batch_with(self, deck: int) -> StoredBatch:
        """The batch that holds a deck, which counts from 1."""
        with self._open("ro") as database:
            if (found := database.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
                raise InputError(f"{self._path}: has format {found}; this version reads {FORMAT}")
            query = "SELECT * FROM batches WHERE ? BETWEEN first_deck AND first_deck + decks - 1"
            if (row := database.execute(query, [deck]).fetchone()) is None:
                raise InputError(f"{self._path}: deck {deck} is missing")
            first, count, cards = row
            moves = database.execute("SELECT player, hits FROM moves WHERE first_deck = ?", [first])
            return StoredBatch(
                indexes=range(first - 1, first - 1 + count),
                decks=None if cards is None else Decks(_rows(cards, count)),
                hits={player: _rows(hits, count) for player, hits in moves},
            )

    @contextmanager
    def _open(self, mode: str) -> Iterator[sqlite3.Connection]:
        address = f"{self._path.absolute().as_uri()}?mode={mode}"
        try:
            with closing(sqlite3.connect(address, uri=True)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise InputError(f"{self._path}: {error}") from None


def _rows(data: bytes, count: int) -> Hits:
    return np.frombuffer(data, np.uint8).reshape(count, len(data) // count)
