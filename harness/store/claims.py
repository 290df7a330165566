"""Choosing a run's folder: a new one, or one to resume."""

import re
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from bj_bench.engine import InputError
from bj_bench.harness.store import database, progress

DEFAULT_PARENT = Path("runs")
UNFINISHED = "unfinished"


class Start(NamedTuple):
    """How a run began."""

    overrides: dict[str, Any]
    outline: dict[str, Any]
    finished: bool = False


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


def last_unfinished(parent: Path, name: str) -> Path:
    stores = parent.glob(f"*/{UNFINISHED}/{progress.FILE}")
    ours = [each for each in stores if re.fullmatch(rf"{re.escape(name)}(-\d+)?", each.parts[-3])]
    if not ours:
        raise InputError(f"{parent}: holds no unfinished run of {name}; say where it is with --out")
    return max(ours, key=lambda store: store.stat().st_mtime).parents[1]


def read_start(folder: Path) -> Start | None:
    """Of the unfinished run in a folder; failing that, of the finished one."""
    if (file := folder / UNFINISHED / progress.FILE).exists():
        with closing(progress.ProgressStore(file)) as store:
            if noted := store.note("start"):
                return Start(*noted)
    if (folder / "results.json").exists():
        return Start(*database.Database(folder / database.FILE).start())._replace(finished=True)
    return None
