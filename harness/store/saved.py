"""Opening a finished run."""

import json
from os import PathLike
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ..core.metrics import METRICS
from ..core.results import FORMAT, Results
from .database import Database, SavedBatch
from .layout import DATABASE, RESULTS, UNFINISHED

MAX_MB = 256


def load_results(run: str | PathLike[str]) -> Results:
    """The results in a run's folder, as `run` returned them."""
    path = Path(run)
    file = path if path.is_file() else path / RESULTS
    if not file.exists():
        cause = (
            "its run did not finish; see `run --resume`"
            if (path / UNFINISHED).exists()
            else "not a run's folder"
        )
        raise InputError(f"{path}: {cause if path.exists() else 'no such folder'}")
    try:
        data = json.loads(read_text(file, max_mb=MAX_MB))
    except json.JSONDecodeError as error:
        raise InputError(f"{file}, line {error.lineno}: not JSON: {error.msg}") from None
    except RecursionError:
        raise InputError(f"{file}: nested too deeply to be a run's results") from None
    if not isinstance(data, dict) or "format" not in data:
        raise InputError(f"{file}: not the results of a run")
    if data["format"] != FORMAT:
        raise InputError(f"{file}: has format {data['format']!r}; this version reads {FORMAT}")
    return _validated(file, data)


def _validated(file: Path, data: dict[str, object]) -> Results:
    try:
        results = TypeAdapter(Results).validate_python(data | {"folder": file.parent})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{file}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    if results.metric not in METRICS:
        raise InputError(f"{file}: metric: must be one of {', '.join(METRICS)}")
    for key in ("count", "packs"):
        if not isinstance(results.decks.get(key, 1 if key == "packs" else None), int):
            raise InputError(f"{file}: decks.{key}: must be a whole number")
    return results


def database_of(results: Results) -> Database:
    return Database(results.folder / DATABASE)


def load_batch(results: Results, deck: int) -> SavedBatch:
    """The stored batch that holds a deck, which counts from 1."""
    return database_of(results).batch_with(deck, results.seed, results.decks.get("packs", 1))
