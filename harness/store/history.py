"""A history file: the standings of each run that named the file, in the order that they ended."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path
from typing import Any

from pydantic import ConfigDict

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ..core.arguments import warn
from ..core.files import write_whole
from ..core.results import PlayerResult, Results
from ..core.season import PlayerRecord, RunRecord, Season
from ..core.standings import Standings
from .fingerprint import as_stored
from .following import by_present_names, is_nameless, renamed, stored_names
from .json_files import as_record, parse_versioned
from .locating import RunStart
from .migrations.fingerprints import is_same_player
from .students import SeasonRoll, roll_file

FORMAT = 1
MAX_MB = 64
_LOCK_SECONDS = 60
_DATE = "%Y-%m-%dT%H:%M:%SZ"
_NO_ROLL = (
    "is missing or out of date, so students with no public name of their own count as new; keep "
    "its folder with the history, or give every student an alias"
)


@dataclass(frozen=True)
class _History:
    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    runs: list[RunRecord]


def check_history(path: Path, overwritten: Results | None = None) -> None:
    """Check before a run is played that its standings could be added to the history."""
    with _locked(path):
        _, runs = _read(path)
        roll = SeasonRoll.beside(path)
        if (
            runs
            and runs[-1].id not in roll.runs
            and any(is_nameless(e.name) for e in runs[-1].players)
        ):
            warn([f"{roll_file(path)}: {_NO_ROLL}"])
        if overwritten and overwritten.season:
            old = overwritten.season.runs[-1].id
            warn(
                f"{overwritten.folder}: the run that is overwritten stays in {path}, and later "
                f'runs are compared with it; to discard it, delete the run with "id": "{old}" there'
                for run in runs
                if run.id == old
            )
        if path.exists() and not path.stat().st_size:
            warn([f"{path}: is empty, so it starts a new history"])


def add_to_history(path: Path, results: Results, start: RunStart) -> Season:
    """Add a run's standings. A resumed run that had already added itself replaces its record.

    The other records are written back as they were read, even with a later version's keys.
    """
    record = _record(results, start)
    with _locked(path) as file:
        data, runs = _read(path)
        earlier = [*takewhile(lambda run: run.id != record.id, runs)]
        roll = SeasonRoll.beside(path)
        authors = roll.enrol(results.players)
        names = stored_names(results.players, authors)
        if authors:
            roll.runs[record.id] = {names[name]: each for name, each in authors.items()}
            roll.save_beside(path)
        data["runs"][len(earlier) : len(earlier) + 1] = [asdict(renamed(record, names))]
        write_whole(file, json.dumps(data, indent=2) + "\n", durable=True)
    if earlier and (changes := _differences(earlier[-1].conditions, record.conditions)):
        warn([f"{path}: this run is not compared with the last, as {'; '.join(changes)}"])
    earlier = by_present_names(earlier, results.players, authors, roll)
    return Season.of(earlier, record, is_same_player)


def _differences(before: dict[str, Any], now: dict[str, Any]) -> list[str]:
    """Describe how two runs' conditions differ, by the settings that both of them have."""
    changes = []
    for key, new in now.items():
        if (old := before.get(key, new)) == new:
            continue
        if key == "sha256":
            changes.append("the deck files differ")
        elif isinstance(old, dict) and isinstance(new, dict):
            changes += _differences(old, new) or [f"the {key} differ"]
        else:
            changes.append(f"{key} was {json.dumps(old)} and is now {json.dumps(new)}")
    return changes


def start_date(start: RunStart) -> str | None:
    began = start.overrides.get("began")
    return datetime.fromisoformat(began).strftime(_DATE) if began else None


def _read(path: Path) -> tuple[dict[str, Any], list[RunRecord]]:
    try:
        text = read_text(path, max_mb=MAX_MB) if path.exists() else ""
        if not text.strip():
            return {"format": FORMAT, "runs": []}, []
        data = parse_versioned(path, text, "a history of runs", FORMAT)
        return data, as_record(path, data, _History).runs
    except InputError as error:
        raise InputError(f"{error}\nrepair that history, or name a new file to start one") from None


@contextmanager
def _locked(path: Path) -> Iterator[Path]:
    """Keep other runs out, and yield the file itself if the path is a link to it."""
    from filelock import FileLock, Timeout  # slow to import, and most runs have no history

    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not a file; name a file for the history")
    file = path.resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(file.parent / f".{file.name}.lock", timeout=_LOCK_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"{path}: another run is still writing to it; try again later") from None
    except (OSError, NotImplementedError) as error:
        raise InputError(
            f"{lock.lock_file}: cannot be used as a lock ({error}); delete it, or keep the history "
            "in a folder that you may write in"
        ) from None
    try:
        yield file
    finally:
        lock.release()


def _record(results: Results, start: RunStart) -> RunRecord:
    places = Standings.of(results).plain_places(results.ranked_by)
    decks = results.decks
    return RunRecord(
        id=_hash(start)[:16],
        date=start_date(start) or datetime.now(UTC).strftime(_DATE),
        name=results.name,
        conditions={
            "rules": results.rules.settings(),
            "metric": results.metric,
            "ranked_by": results.ranked_by,
            "decks": {key: decks[key] for key in ["packs" if "packs" in decks else "sha256"]},
        },
        decks=decks["count"],
        players=[_player(each, places.get(each.name), results) for each in results.players],
    )


def _player(player: PlayerResult, place: int | None, results: Results) -> PlayerRecord:
    return PlayerRecord(
        name=player.name,
        sha256=player.sha256,
        params_sha256=_hash(as_stored(player.params)) if player.params else "",
        status=player.status,
        place=place,
        score=getattr(player, results.ranked_by) if place else None,
        low=player.low if place else None,
        high=player.high if place else None,
    )


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
