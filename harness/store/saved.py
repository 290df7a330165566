"""Opening a finished run."""

from dataclasses import asdict
from os import PathLike
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.cards import NO_CARD
from bj_bench.engine.textfile import read_text

from ..core.arguments import type_checked
from ..core.deck_sources import deck_hash
from ..core.metrics import METRICS
from ..core.results import FORMAT, Results
from .database import Database, SavedBatch
from .fingerprint import as_stored, without_paths
from .history import start_date
from .json_files import as_record, parse_versioned
from .layout import CONFIRMATION, DATABASE, RESULTS, UNFINISHED
from .locating import RunStart
from .migrations.fingerprints import RELEASED_PLAYERS
from .migrations.results import upgraded_results

MAX_MB = 256


@type_checked
def load_results(run: str | PathLike[str]) -> Results:
    """Read the results in a run's folder, as `run` returned them."""
    path = Path(run)
    file = path if path.is_file() else path / RESULTS
    if not file.exists():
        cause = (
            "its run did not finish; see `run --resume`"
            if (path / UNFINISHED).exists()
            else "not a run's folder"
        )
        raise InputError(f"{path}: {cause if path.exists() else 'no such folder'}")
    text = read_text(file, max_mb=MAX_MB)
    data = parse_versioned(file, text, "the results of a run", FORMAT)
    data = upgraded_results(data) | {"folder": file.parent}
    if isinstance(confirmation := data.get("confirmation"), dict):
        data["confirmation"] = confirmation | {"folder": file.parent / CONFIRMATION}
    results = as_record(file, data, Results)
    _check(f"{file}: ", results)
    if results.confirmation:
        _check(f"{file}: confirmation.", results.confirmation)
    return results


def _check(place: str, results: Results) -> None:
    if results.metric not in METRICS:
        raise InputError(f"{place}metric: must be one of {', '.join(METRICS)}")
    for key in ("count", "packs"):
        if not isinstance(results.decks.get(key, 1 if key == "packs" else None), int):
            raise InputError(f"{place}decks.{key}: must be a whole number")


def database_of(results: Results) -> Database:
    """Open the database beside these results, and check that the same run wrote both."""
    database, decks = Database(results.folder / DATABASE), results.decks
    start = database.start()
    try:
        began = RunStart(*start).upgraded().fingerprint
        players = sorted(results.players, key=lambda player: player.number)
        hashes = {each.name: each.sha256 for each in players}
        params = as_stored({each.name: each.params for each in players})
        origin = {key: decks[key] for key in decks.keys() & {"files", "packs"}}
        matches = (
            began["seed"] == results.seed
            and began["decks"][1] == without_paths(origin)
            and began["rules"].items() <= asdict(results.rules).items()
            and began["names"] == [player.name for player in players]
            and all(  # a resumed run keeps its first fingerprint, but its built-ins' hashes are new
                each["params"] == params[name]
                and (each["sha256"] == hashes[name] or each["sha256"] in RELEASED_PLAYERS)
                for name, each in began["players"].items()
            )
        )
    except (ValueError, TypeError, LookupError, AttributeError):
        matches = False
    if not matches:
        raise InputError(
            f"{database.path}: does not belong to the {RESULTS} beside it, or is damaged. Put back "
            "that run's own file, or repeat the run with its seed"
        )
    return database


def date_of(database: Database) -> str | None:
    """Return when a run began, such as "2026-03-01T09:30:00Z". The first release left no date."""
    return start_date(RunStart(*database.start()))


def load_batch(database: Database, results: Results, deck: int) -> SavedBatch:
    """Read the batch that holds a deck, counted from 1, and check its copies of deck files."""
    batch = database.batch_with(deck, results.seed, results.decks.get("packs", 1))
    files = results.decks.get("files", [])[batch.indexes.start : batch.indexes.stop]
    for row, file in enumerate(files):
        cards = batch.decks.cards[row]
        if cards.max() > NO_CARD or deck_hash(batch.decks.ranks(row)) != file["sha256"]:
            raise InputError(f"{database.path}: its copy of {file['source']} is damaged")
    return batch
