"""What runs jobs, and the simplest thing that does."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

JobT = TypeVar("JobT", bound=Callable[[], Any])


class Runner(Protocol):
    def map(
        self, jobs: Iterable[JobT], wanted: Callable[[JobT], bool]
    ) -> Iterator[tuple[JobT, Any]]:
        """Yield each job with its result, or with None if it was no longer wanted at its turn."""


class ClosingRunner(Runner, Protocol):
    def close(self) -> None:
        """Abandon whatever is still being played."""


class InProcess:
    def map(
        self, jobs: Iterable[JobT], wanted: Callable[[JobT], bool]
    ) -> Iterator[tuple[JobT, Any]]:
        return ((job, job() if wanted(job) else None) for job in jobs)

    def close(self) -> None:
        """Nothing is played ahead."""
