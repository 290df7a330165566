"""Going on with an unfinished run: finished jobs are read back, and only the rest are played."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.harness.config.plan import Plan
from bj_bench.harness.jobs import Job, Played
from bj_bench.harness.store.progress import FORMAT, ProgressStore
from bj_bench.harness.workers.runner import Arrival, Runner, unheeded

_MOST_CHANGES_NAMED = 10


def outline(plan: Plan, sandbox: str) -> dict[str, Any]:
    """All that the results depend on, by the words that name each part."""
    parts = {
        "the store's format": FORMAT,
        "the sandbox": sandbox,
        "the seed": plan.seed,
        "the decks": [len(plan.decks), _without_paths(plan.decks.origin())],
        "the list of players": [entrant.name for entrant in plan.entrants],
        "the config's rules": asdict(plan.rules),
        "the config's limits": asdict(plan.limits),
        "the config's metric": plan.metric.name,
        "the config's gates": list(map(repr, plan.gates)),
    }
    for key in ("name", "baseline", "luck", "transcripts", "until_decided", "tie_margin"):
        parts[f"the config's {key}"] = getattr(plan, key)
    for each in plan.entrants:
        parts[f"the player {quoted(each.name, 100)}"] = [
            each.sha256(),
            each.params,
            each.lockstep,
            each.command(),
        ]
    as_stored: dict[str, Any] = json.loads(json.dumps(parts))
    return as_stored


def _without_paths(origin: dict[str, Any]) -> object:
    """A file's path depends on how the config's was spelled."""
    return [file["sha256"] for file in origin["files"]] if "files" in origin else origin


def refuse_changes(folder: Path, before: dict[str, Any], now: dict[str, Any]) -> None:
    if changes := [part for part in now if before.get(part, now[part]) != now[part]]:
        named = "; ".join(changes[:_MOST_CHANGES_NAMED])
        raise InputError(f"{folder}: cannot be resumed, because of a change to {named}")


def as_probed(plan: Plan, store: ProgressStore, probe: Callable[[], Plan]) -> Plan:
    """A probe may depend on timing, so it is made only once in a run."""
    if (found := store.note("probes")) is None:
        found = [(each.lockstep, each.afresh, each.flags) for each in probe().entrants]
        store.add_note("probes", found)
    entrants = [
        replace(entrant, lockstep=lockstep, afresh=afresh, flags=tuple(flags))
        for entrant, (lockstep, afresh, flags) in zip(plan.entrants, found, strict=True)
    ]
    return replace(plan, entrants=entrants)


class Remembering:
    """A `Runner` of a plan's jobs, which stores each result and plays no job twice."""

    def __init__(self, runner: Runner, store: ProgressStore, plan: Plan) -> None:
        self._runner, self._store = runner, store
        self._numbers = {each.name: number for number, each in enumerate(plan.entrants, start=1)}

    def map(
        self, jobs: Iterable[Any], wanted: Callable[[Any], bool], arrived: Arrival = unheeded
    ) -> Iterator[tuple[Any, Any]]:
        def to_be_played(job: Job) -> bool:
            return wanted(job) and not self._store.has_job(*self._key(job))

        def store(job: Job, played: Played) -> None:
            self._store.add_job(*self._key(job), played)
            arrived(job, played)

        for job, played in self._runner.map(jobs, to_be_played, store):
            yield job, played or self._store.job(*self._key(job))

    def _key(self, job: Job) -> tuple[int, int]:
        return job.first_deck, self._numbers[job.entrant.name]
