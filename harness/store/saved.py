"""Opening a finished run."""

import json
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from bj_bench.engine import InputError
from bj_bench.engine.decks import Decks
from bj_bench.engine.shuffle import shuffled_decks
from bj_bench.engine.textfile import read_text
from bj_bench.harness.metrics import METRICS
from bj_bench.harness.moves import Record
from bj_bench.harness.results import FORMAT, Results
from bj_bench.harness.settling import Estimate
from bj_bench.harness.store import database

MAX_MB = 256


class SavedBatch(NamedTuple):
    indexes: range  # of its decks, from 0
    decks: Decks
    records: dict[str, Record]  # by player; one that was already disqualified has none


class Course(NamedTuple):
    """By player."""

    seconds: dict[str, float]
    estimates: dict[str, list[Estimate]]  # the baseline has none


def load_results(run: str | PathLike[str]) -> Results:
    """The results in a run's folder, as `run` returned them."""
    path = Path(run)
    file = path if path.is_file() else path / "results.json"
    if not file.exists():
        cause = (
            "its run did not finish; see `run --resume`"
            if (path / "unfinished").exists()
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


def load_course(results: Results) -> Course:
    seconds, estimates = database.Database(results.folder / database.FILE).course()
    names = {player.number: player.name for player in results.players}
    return Course(
        {name: seconds.get(number, 0) for number, name in names.items()},
        {name: estimates[number] for number, name in names.items() if number in estimates},
    )


def load_batch(results: Results, deck: int) -> SavedBatch:
    """The stored batch that holds a deck, which counts from 1."""
    indexes, decks, records = database.Database(results.folder / database.FILE).batch_with(deck)
    decks = decks or shuffled_decks(results.seed, indexes, results.decks.get("packs", 1))
    return SavedBatch(
        indexes,
        decks.of_run(results.seed, indexes.start),
        {
            player.name: records[player.number]
            for player in results.players
            if player.number in records
        },
    )
