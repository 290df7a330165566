"""`progress.sqlite`: each finished job of an unfinished run, and the lock on its folder."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import InputError
from bj_bench.harness.faults import Fault
from bj_bench.harness.jobs import Money, Played
from bj_bench.harness.limits import Usage
from bj_bench.harness.luck.measure import Luck

FILE = "progress.sqlite"
FORMAT = 1

# A write-ahead log survives a power cut without waiting for the disk after every job.
_SET_UP = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS notes (subject TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS jobs (
        first_deck INTEGER, player INTEGER, json TEXT NOT NULL, arrays BLOB NOT NULL,
        PRIMARY KEY (first_deck, player)
    );
    COMMIT;
"""


class ProgressStore:
    """While it is open, no other run can open it. The system frees the lock of a killed run."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained():
            self._database = sqlite3.connect(path, timeout=0, isolation_level=None)
            try:
                self._database.executescript(_SET_UP)
            except sqlite3.Error:
                self._database.close()
                raise

    def note(self, subject: str) -> Any:
        """What was noted, or None."""
        found = self._run("SELECT json FROM notes WHERE subject = ?", subject)
        return json.loads(found[0]) if found else None

    def add_note(self, subject: str, value: Any) -> None:
        self._run("INSERT INTO notes VALUES (?, ?)", subject, json.dumps(value))

    def has_job(self, first_deck: int, player: int) -> bool:
        query = "SELECT 1 FROM jobs WHERE first_deck = ? AND player = ?"
        return self._run(query, first_deck, player) is not None

    def job(self, first_deck: int, player: int) -> Played | None:
        query = "SELECT json, arrays FROM jobs WHERE first_deck = ? AND player = ?"
        found = self._run(query, first_deck, player)
        return _decode(*found) if found else None

    def add_job(self, first_deck: int, player: int, played: Played) -> None:
        """Whole, or not at all."""
        self._run("INSERT INTO jobs VALUES (?, ?, ?, ?)", first_deck, player, *_encode(played))

    def clear(self) -> None:
        self._run("DELETE FROM notes")  # first, for without them the jobs are never read
        self._run("DELETE FROM jobs")

    def close(self) -> None:
        self._database.close()

    def _run(self, statement: str, *values: Any) -> Any:
        with self._explained():
            return self._database.execute(statement, values).fetchone()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise InputError(f"{self.path.parents[1]}: another run is writing to it") from None
            raise InputError(f"{self.path}: {error}") from None


def _encode(played: Played) -> tuple[str, bytes]:
    """Not as a pickle, which would run whatever a tampered folder held."""
    arrays: list[NDArray[Any]] = [played.wins, played.losses, played.voids, played.record]
    arrays += [*played.luck, *(played.money or [])]
    described = {
        "arrays": [(each.dtype.str, each.shape) for each in arrays],
        "faults": list(map(astuple, played.faults)),
        "logs": [log.hex() for log in played.logs],
        "output": played.output.hex(),
        "usage": asdict(played.usage),
        "digest": played.digest.hex(),
    }
    return json.dumps(described), b"".join(each.tobytes() for each in arrays)


def _decode(text: str, data: bytes) -> Played:
    described, offset = json.loads(text), 0
    arrays: list[NDArray[Any]] = []
    for kind, shape in described["arrays"]:
        arrays.append(np.frombuffer(data, kind, int(np.prod(shape)), offset).reshape(shape))
        offset += arrays[-1].nbytes
    wins, losses, voids, record, luck, spread, *money = arrays
    return Played(
        wins=wins,
        losses=losses,
        voids=voids,
        faults=[Fault(*each) for each in described["faults"]],
        logs=list(map(bytes.fromhex, described["logs"])),
        output=bytes.fromhex(described["output"]),
        usage=Usage(**described["usage"]),
        digest=bytes.fromhex(described["digest"]),
        record=record,
        money=Money(*money) if money else None,
        luck=Luck(luck, spread),
    )
