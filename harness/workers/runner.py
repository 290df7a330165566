"""What runs jobs, and the simplest thing that does."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

JobT = TypeVar("JobT", bound=Callable[[], Any])
OnResult = Callable[[Any, Any], None]  # takes a job and its result


def ignore_result(job: object, result: object) -> None:
    """The `OnResult` that does nothing."""


class Runner(Protocol):
    def map(
        self,
        jobs: Iterable[JobT],
        wanted: Callable[[JobT], bool],
        on_result: OnResult = ignore_result,
    ) -> Iterator[tuple[JobT, Any]]:
        """Yield each job with its result, or with None if it was no longer wanted at its turn.

        `on_result` hears of each result at once, though it may have to wait for an earlier one.
        """


class ClosingRunner(Runner, Protocol):
    def close(self) -> None:
        """Abandon whatever is still being played."""


class InProcess:
    def map(
        self,
        jobs: Iterable[JobT],
        wanted: Callable[[JobT], bool],
        on_result: OnResult = ignore_result,
    ) -> Iterator[tuple[JobT, Any]]:
        for job in jobs:
            result = None
            if wanted(job):
                on_result(job, result := job())
            yield job, result

    def close(self) -> None:
        """Nothing is played ahead."""
