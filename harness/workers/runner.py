"""The interface of whatever runs jobs, and a runner that plays them in this process."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

JobT = TypeVar("JobT", bound=Callable[[], Any])
Wanted = Callable[[JobT], bool]  # whether a job is still to be played
OnResult = Callable[[Any, Any], None]  # takes a job and its result


def ignore_result(job: object, result: object) -> None:
    """Do nothing with a result."""


class Runner(Protocol):
    def map(
        self, jobs: Iterable[JobT], wanted: Wanted[JobT], on_result: OnResult = ignore_result
    ) -> Iterator[tuple[JobT, Any]]:
        """Yield each job with its result, or with None if it was no longer wanted at its turn.

        Results are yielded in the jobs' order, but `on_result` gets each as soon as it is ready.
        """


class ClosingRunner(Runner, Protocol):
    def close(self) -> None:
        """Abandon whatever is still being played."""


class InProcess:
    def map(
        self, jobs: Iterable[JobT], wanted: Wanted[JobT], on_result: OnResult = ignore_result
    ) -> Iterator[tuple[JobT, Any]]:
        for job in jobs:
            result = None
            if wanted(job):
                on_result(job, result := job())
            yield job, result

    def close(self) -> None:
        """There is nothing to abandon, as no job is played ahead."""
