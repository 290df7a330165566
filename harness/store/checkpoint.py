"""`progress.sqlite`: each finished job of an unfinished run, and the lock on its folder.

Every row has a checksum, as SQLite does not notice when the bytes of a value change.
"""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError

from ..jobs.job import Job, JobResult
from .job_codec import decode_result, encode_result
from .migrations.jobs import take_format_1_jobs, upgraded_format_1_job, upgraded_format_3_job

log = logging.getLogger(__name__)

FORMAT = 5  # as `user_version`, which format 1 left at 0
_JOB_FORMAT = 5  # a job's checksum covers the format in which jobs last changed

# A write-ahead log survives a power cut without waiting for the disk after every job.
# Large pages halve the cost of storing a large job.
_SET_UP = """
    PRAGMA page_size = 16384;
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS notes (subject TEXT PRIMARY KEY, json TEXT NOT NULL);
    COMMIT;
"""
_RESULTS = """
    CREATE TABLE IF NOT EXISTS results (
        first_deck INTEGER, player INTEGER, npz BLOB NOT NULL, checksum TEXT NOT NULL,
        PRIMARY KEY (first_deck, player)
    )
"""
_UNVERIFIED = "from format 1"  # in place of a checksum
_ADD_JOB = "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)"


class DamagedError(InputError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path}: is damaged ({cause}); start the run again with --overwrite")


class Checkpoint:
    """Only one run at a time can open a checkpoint. The system frees a killed run's lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained():
            self._database = sqlite3.connect(path, timeout=0, isolation_level=None)
            try:
                self._database.executescript(_SET_UP)
            except BaseException:
                self._database.close()
                raise

    def note(self, subject: str) -> Any:
        """Return what was noted on a subject, or None."""
        query = "SELECT CAST(json AS BLOB) FROM notes WHERE subject = ?"
        found, checksum = (self._run(query, each) for each in (subject, f"{subject} checksum"))
        try:
            if checksum is None or (found and checksum[0] == _checksum(subject, found[0]).encode()):
                return json.loads(found[0]) if found else None
        except (ValueError, TypeError):
            pass
        raise DamagedError(self.path, f"its note of the {subject} has changed")

    def add_note(self, subject: str, value: Any) -> None:
        text = json.dumps(value)
        both = subject, text, f"{subject} checksum", _checksum(subject, text.encode())
        self._run("INSERT INTO notes VALUES (?, ?), (?, ?)", *both)

    def has_sound_job(self, first_deck: int, player: int, job: Job) -> bool:
        """Look for a job's result. Upgrade it if it is old, and drop it if it is damaged."""
        if (row := self._row(first_deck, player)) is None:
            return False
        data, checksum = row
        if checksum == _checksum((first_deck, player, _JOB_FORMAT), data).encode():
            return True
        result = None
        if checksum == _checksum((first_deck, player, 3), data).encode():
            result = upgraded_format_3_job(job, decode_result(data))
        elif checksum == _UNVERIFIED.encode():
            result = upgraded_format_1_job(job, decode_result(data))
        else:
            log.warning(
                "%s: a batch from deck %d is damaged; playing it again", self.path, first_deck
            )
        if result:
            self.add_job(first_deck, player, result)
            return True
        self._run("DELETE FROM results WHERE first_deck = ? AND player = ?", first_deck, player)
        return False

    def job(self, first_deck: int, player: int) -> JobResult | None:
        """Read a job without checking it, so call `has_sound_job` first."""
        row = self._row(first_deck, player)
        return decode_result(row[0]) if row else None

    def add_job(self, first_deck: int, player: int, result: JobResult) -> None:
        data = encode_result(result)
        checksum = _checksum((first_deck, player, _JOB_FORMAT), data)
        self._run(_ADD_JOB, first_deck, player, data, checksum)

    def clear(self) -> None:
        self._run("DELETE FROM notes")  # first, for without them the jobs are never read
        self._run("DROP TABLE IF EXISTS results")
        self._run("DROP TABLE IF EXISTS jobs")
        self._run("PRAGMA user_version = 0")

    def refuse_a_later_format(self) -> None:
        if self._run("PRAGMA user_version")[0] > FORMAT:
            raise InputError(f"{self.path}: was written by a later bj-bench; resume it with that")

    def upgrade(self) -> None:
        """Bring a new or an older store to the current format, wholly or not at all.

        Its notes can be read before this, so a run that is refused leaves it as it was.
        """
        self.refuse_a_later_format()
        with self._explained(), self._database:
            self._run("BEGIN")
            self._run(_RESULTS)
            for first_deck, player, data in take_format_1_jobs(self._database):
                self._run(_ADD_JOB, first_deck, player, data, _UNVERIFIED)
            self._run(f"PRAGMA user_version = {FORMAT}")

    def close(self) -> None:
        self._database.close()

    def _row(self, first_deck: int, player: int) -> tuple[bytes, bytes] | None:
        columns = "CAST(ifnull(npz, '') AS BLOB), CAST(checksum AS BLOB)"
        query = f"SELECT {columns} FROM results WHERE first_deck = ? AND player = ?"
        row: tuple[bytes, bytes] | None = self._run(query, first_deck, player)
        return row

    def _run(self, statement: str, *values: Any) -> Any:
        with self._explained():
            return self._database.execute(statement, values).fetchone()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite may quote a damaged schema
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise InputError(f"{self.path.parents[1]}: another run is writing to it") from None
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
                raise InputError(f"{self.path}: {error}") from None
            raise DamagedError(self.path, error) from None


def open_checkpoint(path: Path, *, emptied: bool) -> Checkpoint:
    """A checkpoint that is to be emptied may be damaged, but must not be in use."""
    if emptied and path.exists():
        with suppress(DamagedError):
            Checkpoint(path).close()
        for suffix in ("", "-wal", "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
    return Checkpoint(path)


def _checksum(key: object, data: bytes) -> str:
    digest = hashlib.sha256(str(key).encode())
    digest.update(data)
    return digest.hexdigest()
