"""A history file: the standings of each run that was told of it, in the order that they ended."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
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
from .json_files import as_record, parse_versioned
from .locating import RunStart

FORMAT = 1
MAX_MB = 64
_LOCK_SECONDS = 60
_DATE = "%Y-%m-%dT%H:%M:%SZ"


@dataclass(frozen=True)
class _History:
    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    runs: list[RunRecord]


def check_history(path: Path, overwritten: Results | None = None) -> None:
    """Find out before a run, and not after it, whether it could be added."""
    with _locked(path):
        _, runs = _read(path)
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
    """A run that was stopped after it had added itself is found there, and not added again.

    Whatever the file holds is written back as it was read, keys that a later version adds too.
    """
    record = _record(results, start)
    with _locked(path) as file:
        data, runs = _read(path)
        earlier = [*takewhile(lambda run: run.id != record.id, runs)]
        data["runs"][len(earlier) : len(earlier) + 1] = [asdict(record)]
        write_whole(file, json.dumps(data, indent=2) + "\n", durable=True)
    if earlier and (changes := _differences(earlier[-1].conditions, record.conditions)):
        warn([f"{path}: this run is not compared with the last, as {'; '.join(changes)}"])
    return Season.of(earlier, record)


def _differences(before: dict[str, Any], now: dict[str, Any]) -> list[str]:
    """Settings that only one of them has go unsaid, unless nothing else differs."""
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
    text = read_text(path, max_mb=MAX_MB) if path.exists() else ""
    if not text.strip():
        return {"format": FORMAT, "runs": []}, []
    data = parse_versioned(path, text, "a history of runs", FORMAT)
    return data, as_record(path, data, _History).runs


@contextmanager
def _locked(path: Path) -> Iterator[Path]:
    """Keep other runs out, and yield the file itself if the path is a link to it.

    SQLite's lock works on every system, and is freed if its holder is killed.
    """
    file = path.resolve()
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: is not a file")
        file.parent.mkdir(parents=True, exist_ok=True)
        with closing(
            sqlite3.connect(file.with_name(f".{file.name}.lock"), timeout=_LOCK_SECONDS)
        ) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield file
    except sqlite3.Error as error:
        raise InputError(f"{path}: cannot be written: {error}; choose another history") from None
    except InputError as error:
        raise InputError(f"{error}\nrepair that history, or name a new file to start one") from None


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
