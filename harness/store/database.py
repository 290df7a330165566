"""`run.sqlite`: every move of a run, and whatever else its reports need beside the results."""

import json
import os
import re
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np

from bj_bench.engine import InputError
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.rulesets.moves import MoveRecord

from ..tournament.convergence import Estimate

FORMAT = 2  # format 1 differs only in the form of its fingerprint

_SCHEMA = f"""
    PRAGMA user_version = {FORMAT};
    CREATE TABLE batches (first_deck INTEGER PRIMARY KEY, decks INTEGER NOT NULL, cards BLOB);
    CREATE TABLE moves (
        first_deck INTEGER, player INTEGER, record BLOB NOT NULL, PRIMARY KEY (first_deck, player)
    );
    CREATE TABLE start (json TEXT NOT NULL);
    CREATE TABLE times (player INTEGER PRIMARY KEY, seconds REAL NOT NULL);
    CREATE TABLE estimates (player INTEGER, decks INTEGER, difference REAL, error REAL);
"""


class SavedBatch(NamedTuple):
    indexes: range  # of its decks, from 0
    decks: Decks


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path

    def create(self, start: Any) -> None:
        """`start` says how the run began, as anything that JSON can hold."""
        with self._open("rwc") as database:
            database.executescript(_SCHEMA)
            database.execute("INSERT INTO start VALUES (?)", [json.dumps(start)])

    def start(self) -> Any:
        with self._open("ro") as database:
            return json.loads(database.execute("SELECT json FROM start").fetchone()[0])

    def add_batch(self, indexes: range, decks: Decks | None) -> None:
        row = indexes.start + 1, len(indexes), decks and decks.cards.tobytes()
        with self._open("rw") as database:
            database.execute("INSERT INTO batches VALUES (?, ?, ?)", row)

    def add_moves(self, first_deck: int, player: int, record: MoveRecord) -> None:
        row = first_deck, player, _compressed(record)
        with self._open("rw") as database:
            database.execute("INSERT INTO moves VALUES (?, ?, ?)", row)

    def add_totals(self, seconds: Sequence[float], estimates: Sequence[list[Estimate]]) -> None:
        """Store each player's time, and how its difference from the baseline converged."""
        rows = [(number, *one) for number, each in enumerate(estimates, start=1) for one in each]
        with self._open("rw") as database:
            database.executemany("INSERT INTO times VALUES (?, ?)", enumerate(seconds, start=1))
            database.executemany("INSERT INTO estimates VALUES (?, ?, ?, ?)", rows)

    def seconds(self) -> dict[int, float]:
        """Return each player's time, by the player's number."""
        with self._open("ro") as database:
            return dict(database.execute("SELECT * FROM times"))

    def estimates(self) -> dict[int, list[Estimate]]:
        """Return each player's estimates, by the player's number. The baseline has none."""
        estimates: dict[int, list[Estimate]] = {}
        with self._open("ro") as database:
            for player, *figures in database.execute("SELECT * FROM estimates ORDER BY decks"):
                estimates.setdefault(player, []).append(Estimate(*figures))
        return estimates

    def batch_with(self, deck: int, seed: str, packs: int) -> SavedBatch:
        """Find the batch that holds a deck, counted from 1. Generated decks are shuffled again."""
        with self._open("ro") as database:
            query = "SELECT * FROM batches WHERE ? BETWEEN first_deck AND first_deck + decks - 1"
            if (row := database.execute(query, [deck]).fetchone()) is None:
                raise InputError(f"{self.path}: deck {deck} is missing")
        first, count, cards = row
        indexes = range(first - 1, first - 1 + count)
        decks = (
            shuffled_decks(seed, indexes, packs) if cards is None else Decks(_rows(cards, count))
        )
        return SavedBatch(indexes, decks.of_run(seed, indexes.start))

    def moves(self, batch: SavedBatch, player: int) -> MoveRecord | None:
        """Return a player's moves, or None if it was disqualified before this batch."""
        query = "SELECT record FROM moves WHERE first_deck = ? AND player = ?"
        with self._open("ro") as database:
            row = database.execute(query, [batch.indexes.start + 1, player]).fetchone()
            return _rows(zlib.decompress(row[0]), len(batch.indexes)) if row else None

    @contextmanager
    def _open(self, mode: str) -> Iterator[sqlite3.Connection]:
        address = f"{sqlite_uri(self.path.absolute())}?mode={mode}"
        try:
            with closing(sqlite3.connect(address, uri=True)) as database, database:
                if mode != "ro":  # no need for a journal: a resumed run writes this file anew
                    database.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
                (found,) = database.execute("PRAGMA user_version").fetchone()
                if not 1 <= found <= FORMAT and mode != "rwc":
                    raise InputError(
                        f"{self.path}: has format {found}; this version reads up to {FORMAT}"
                    )
                yield database
        except (sqlite3.Error, zlib.error, json.JSONDecodeError) as error:
            raise InputError(f"{self.path}: {error}") from None


def sqlite_uri(path: PurePath) -> str:
    """`Path.as_uri` would name a network share's server as a host, and SQLite refuses any host."""
    return "file://" + quote(os.fsencode(re.sub("^(?!/)", "/", path.as_posix())), safe="/:")


def _compressed(record: MoveRecord) -> bytes:
    """Short rows are moves packed into bits, which do not shrink, so they are merely wrapped."""
    return zlib.compress(record.tobytes(), level=int(record.shape[1] > 8))


def _rows(data: bytes, count: int) -> MoveRecord:
    return np.frombuffer(data, np.uint8).reshape(count, len(data) // count)
