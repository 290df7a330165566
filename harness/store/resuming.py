"""Going on with an unfinished run: finished jobs are read back, and only the rest are played."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from ..jobs.job import Job, JobResult
from ..jobs.probe import ProbeResult
from ..seats.seat import PlayMode
from ..tournament.plan import Plan
from ..workers.runner import OnResult, Runner, ignore_result
from .checkpoint import Checkpoint

_MOST_CHANGES_NAMED = 10


def fingerprint(plan: Plan, sandbox: str) -> dict[str, Any]:
    """All that the results depend on. Runs store it, so the words that name a part must stay."""
    parts = {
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
            each.player.sha256(),
            each.params,
            each.lockstep,
            each.player.command(),
        ]
    as_stored: dict[str, Any] = json.loads(json.dumps(parts))
    return as_stored


def _without_paths(origin: dict[str, Any]) -> object:
    """A file's path depends on how the config's was spelled."""
    return [file["sha256"] for file in origin["files"]] if "files" in origin else origin


def refuse_changes(folder: Path, before: dict[str, Any], now: dict[str, Any]) -> None:
    if changes := [part for part in now if before.get(part, now[part]) != now[part]]:
        named = "; ".join(changes[:_MOST_CHANGES_NAMED])
        raise InputError(
            f"{folder}: cannot be resumed, because of a change to {named}. Undo the change, or "
            "start again with --overwrite in place of --resume"
        )


def probe_once(checkpoint: Checkpoint, probe: Callable[[], list[ProbeResult]]) -> list[ProbeResult]:
    """A probe may depend on timing, so a resumed run keeps what the first one found."""
    if (found := checkpoint.note("probes")) is None:
        found = [(mode.lockstep, mode.reimport, flags) for mode, flags in probe()]
        checkpoint.add_note("probes", found)
    return [
        ProbeResult(PlayMode(lockstep, reimport), tuple(flags))
        for lockstep, reimport, flags in found
    ]


class CheckpointedRunner:
    """A `Runner` of a plan's jobs, which stores each result and plays no job twice."""

    def __init__(self, runner: Runner, checkpoint: Checkpoint, plan: Plan) -> None:
        self._runner, self._checkpoint = runner, checkpoint
        self._numbers = {each.name: number for number, each in enumerate(plan.entrants, start=1)}

    def map(
        self,
        jobs: Iterable[Any],
        wanted: Callable[[Any], bool],
        on_result: OnResult = ignore_result,
    ) -> Iterator[tuple[Any, Any]]:
        def to_be_played(job: Job) -> bool:
            return wanted(job) and not self._checkpoint.has_job(*self._key(job))

        def store(job: Job, result: JobResult) -> None:
            self._checkpoint.add_job(*self._key(job), result)
            on_result(job, result)

        for job, result in self._runner.map(jobs, to_be_played, store):
            yield job, result or self._checkpoint.job(*self._key(job))

    def _key(self, job: Job) -> tuple[int, int]:
        return job.first_deck, self._numbers[job.entrant.name]
