"""Sparing a short run the start of its workers, each of which costs about a second."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from .runner import ClosingRunner, InProcess, JobT, OnResult, Wanted, ignore_result

SECONDS = 2.0


class HeadStart:
    """A `Runner` that plays in this process at first, and leaves the rest to another runner."""

    def __init__(self, then: ClosingRunner) -> None:
        self._then = then
        self._seconds_left = SECONDS

    def map(
        self, jobs: Iterable[JobT], wanted: Wanted[JobT], on_result: OnResult = ignore_result
    ) -> Iterator[tuple[JobT, Any]]:
        jobs = iter(jobs)
        for job in jobs:
            if self._seconds_left <= 0:
                yield from self._then.map(chain([job], jobs), wanted, on_result)
                return
            began = time.thread_time()
            (played,) = InProcess().map([job], wanted, on_result)
            self._seconds_left -= time.thread_time() - began
            yield played

    def close(self) -> None:
        self._then.close()
