"""Running jobs on several workers, with results in the jobs' order."""

import logging
import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import wait
from typing import Any

from ..core.arguments import check_range
from .runner import JobT, OnResult, Wanted, ignore_result
from .worker import Worker

log = logging.getLogger(__name__)

MAX_WORKERS = 256
# Before Python 3.13, Windows can wait on only 63 pipes at once.
_MOST_STARTED = 63 if sys.platform == "win32" and sys.version_info < (3, 13) else MAX_WORKERS
JOBS_AHEAD = 4  # for each worker; it bounds the results that wait in memory for an earlier one
_ATTEMPTS = 3


@dataclass
class PendingJob:
    job: Any
    attempts: int = 0
    done: bool = False
    result: Any = None


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_count(asked: int | None) -> int:
    """Check the number of workers asked for. The default is one for each core."""
    workers = min(available_cores(), MAX_WORKERS) if asked is None else asked
    check_range("the number of workers", workers, MAX_WORKERS)
    return workers


class Pool:
    """Runs jobs on local workers. A killed one costs one job, unlike in `ProcessPoolExecutor`."""

    def __init__(self, size: int) -> None:
        self._size = min(size, _MOST_STARTED)
        self._started = 0
        self._on_result: OnResult = ignore_result
        self._idle: list[Worker] = []
        self._busy: dict[Worker, PendingJob] = {}
        self._queued: deque[PendingJob] = deque()

    def map(
        self, jobs: Iterable[JobT], wanted: Wanted[JobT], on_result: OnResult = ignore_result
    ) -> Iterator[tuple[JobT, Any]]:
        jobs, self._on_result = iter(jobs), on_result
        tasks: deque[PendingJob] = deque()
        self._start_workers()
        while True:
            for job in islice(jobs, self._size * JOBS_AHEAD - len(tasks)):
                tasks.append(PendingJob(job))
                self._queued.append(tasks[-1])
            if not tasks:
                return
            task = tasks.popleft()
            self._collect(timeout=0)
            self._hand_out(wanted)
            while not task.done:
                self._collect(timeout=None)
                self._hand_out(wanted)
            yield task.job, task.result

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()
        self._idle.clear()
        self._busy.clear()

    def _start_workers(self) -> None:
        while len(self._idle) + len(self._busy) < self._size:
            self._started += 1
            self._idle.append(Worker(self._started))

    def _hand_out(self, wanted: Wanted[Any]) -> None:
        while self._idle and self._queued:
            task = self._queued.popleft()
            if not wanted(task.job):
                task.done = True
                continue
            worker = self._idle.pop()
            self._busy[worker] = task
            with suppress(OSError):  # a dead worker is noticed when its result is read
                worker.pipe.send(task.job)

    def _collect(self, timeout: float | None) -> None:
        ready = wait([worker.pipe for worker in self._busy], timeout)
        for worker in [worker for worker in self._busy if worker.pipe in ready]:
            self._receive(worker)

    def _receive(self, worker: Worker) -> None:
        try:
            result = worker.pipe.recv()
        except (EOFError, OSError):
            self._replace(worker)
            return
        if isinstance(result, Exception):
            raise result
        task = self._busy.pop(worker)
        task.result, task.done = result, True
        self._idle.append(worker)
        self._on_result(task.job, result)

    def _replace(self, worker: Worker) -> None:
        task = self._busy.pop(worker)
        worker.stop()
        task.attempts += 1
        if task.attempts == _ATTEMPTS:
            raise OSError(f"{task.job}: its worker died {_ATTEMPTS} times")
        log.warning("%s: its worker died; playing these decks again", task.job)
        self._queued.appendleft(task)
        self._start_workers()
