"""Choosing a run's folder: a new one, or one to resume."""

import glob
import re
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from bj_bench.engine import InputError

from .checkpoint import Checkpoint, DamagedError
from .database import Database
from .layout import CHECKPOINT, DATABASE, RESULTS, UNFINISHED
from .migrations.fingerprints import upgraded_start

DEFAULT_PARENT = Path("runs")


class RunStart(NamedTuple):
    config: str  # its file's name
    overrides: dict[str, Any]
    fingerprint: dict[str, Any]
    finished: bool = False

    def upgraded(self) -> "RunStart":
        overrides, fingerprint = upgraded_start(self.overrides, self.fingerprint)
        return self._replace(overrides=overrides, fingerprint=fingerprint)


def new_folder(parent: Path, name: str) -> Path:
    """Make `parent/name`, or `name-2` if that is taken, and so on."""
    parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        folder = parent / (name if number == 1 else f"{name}-{number}")
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        break
    return folder


def last_unfinished(parent: Path, config: Path) -> Path:
    stores = parent.glob(f"{glob.escape(config.stem)}*/{UNFINISHED}/{CHECKPOINT}")
    problem = InputError(
        f"{parent}: holds no unfinished run of {config}; say where it is with --out"
    )
    for store in sorted(stores, key=lambda each: -each.stat().st_mtime):
        folder = store.parents[1]
        try:
            if (start := read_start(folder)) and start.config == config.name:
                return folder
        except InputError as error:  # it is in use or damaged, and may well be another config's
            if re.fullmatch(rf"{re.escape(config.stem)}(-\d+)?", folder.name):
                problem = error
    raise problem


def read_start(folder: Path) -> RunStart | None:
    """Read how the unfinished run in a folder began, or else how the finished one did."""
    if (file := folder / UNFINISHED / CHECKPOINT).exists():
        with closing(Checkpoint(file)) as store:
            store.refuse_a_later_format()
            if noted := store.note("start"):
                return _upgraded(noted, file)
    if (folder / RESULTS).exists():
        file = folder / DATABASE
        return _upgraded(Database(file).start(), file)._replace(finished=True)
    return None


def _upgraded(stored: Any, file: Path) -> RunStart:
    try:
        return RunStart(*stored).upgraded()
    except (TypeError, LookupError, ValueError, AttributeError):
        raise DamagedError(file, "its note of the start has changed") from None
