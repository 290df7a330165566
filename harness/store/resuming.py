"""Going on with an unfinished run: finished jobs are read back, and only the rest are played."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..jobs.job import Job, JobResult
from ..jobs.probe import ProbeResult
from ..seats.seat import PlayMode
from ..tournament.plan import Plan
from ..workers.runner import OnResult, Runner, Wanted, ignore_result
from .checkpoint import Checkpoint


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

    def __init__(self, runner: Runner, checkpoint: Checkpoint, plan: Plan, before: int) -> None:
        """This stage's decks are numbered after the `before` decks of any earlier stage."""
        self._runner, self._checkpoint, self._before = runner, checkpoint, before
        self._numbers = {each.name: number for number, each in enumerate(plan.entrants, start=1)}

    def map(
        self, jobs: Iterable[Any], wanted: Wanted[Any], on_result: OnResult = ignore_result
    ) -> Iterator[tuple[Any, Any]]:
        def to_be_played(job: Job) -> bool:
            return wanted(job) and not self._checkpoint.has_sound_job(*self._key(job), job)

        def store(job: Job, result: JobResult) -> None:
            self._checkpoint.add_job(*self._key(job), result)
            on_result(job, result)

        for job, result in self._runner.map(jobs, to_be_played, store):
            yield job, result or self._checkpoint.job(*self._key(job))

    def _key(self, job: Job) -> tuple[int, int]:
        return self._before + job.first_deck, self._numbers[job.entrant.name]
