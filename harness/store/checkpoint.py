"""`progress.sqlite`: each finished job of an unfinished run, and the lock on its folder."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError

from ..jobs.job import JobResult
from .job_codec import decode_result, encode_result
from .migrations import take_format_1_jobs

FORMAT = 2  # as `user_version`, which format 1 left at 0

# A write-ahead log survives a power cut without waiting for the disk after every job.
_SET_UP = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS notes (subject TEXT PRIMARY KEY, json TEXT NOT NULL);
    COMMIT;
"""
_RESULTS = """
    CREATE TABLE IF NOT EXISTS results (
        first_deck INTEGER, player INTEGER, npz BLOB NOT NULL, PRIMARY KEY (first_deck, player)
    )
"""


class Checkpoint:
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
        query = "SELECT 1 FROM results WHERE first_deck = ? AND player = ?"
        return self._run(query, first_deck, player) is not None

    def job(self, first_deck: int, player: int) -> JobResult | None:
        query = "SELECT npz FROM results WHERE first_deck = ? AND player = ?"
        found = self._run(query, first_deck, player)
        return decode_result(*found) if found else None

    def add_job(self, first_deck: int, player: int, result: JobResult) -> None:
        """Whole, or not at all."""
        self._run("INSERT INTO results VALUES (?, ?, ?)", first_deck, player, encode_result(result))

    def clear(self) -> None:
        self._run("DELETE FROM notes")  # first, for without them the jobs are never read
        self._run("DROP TABLE IF EXISTS results")
        self._run("DROP TABLE IF EXISTS jobs")
        self._run("PRAGMA user_version = 0")

    def upgrade(self) -> None:
        """Bring a new or an older store to the current format, wholly or not at all.

        Its notes can be read before this, so a run that is refused leaves it as it was.
        """
        (found,) = self._run("PRAGMA user_version")
        if found > FORMAT:
            raise InputError(f"{self.path}: was written by a later bj-bench; resume it with that")
        with self._explained(), self._database:
            self._run("BEGIN")
            self._run(_RESULTS)
            for first_deck, player, result in take_format_1_jobs(self._database):
                self.add_job(first_deck, player, result)
            self._run(f"PRAGMA user_version = {FORMAT}")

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
