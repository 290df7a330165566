"""Running jobs on the workers of a Dask cluster, with results in the jobs' order."""

from __future__ import annotations  # older versions of Dask cannot evaluate `Future[Any]`

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from distributed import Client, Future, KilledWorker, as_completed
from distributed.comm.addressing import parse_address
from distributed.comm.registry import get_backend

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from ..entrants.kinds import Submitted
from .pool import JOBS_AHEAD, PendingJob
from .remote import PackedSubmission, run_remotely, source_hash
from .runner import OnResult, ignore_result

log = logging.getLogger(__name__)

_SECONDS_TO_CONNECT = 10


class Cluster:
    """Runs jobs through a Dask scheduler, which gives a lost worker's jobs to another."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._packed: dict[Path, Future[PackedSubmission]] = {}
        try:
            get_backend(parse_address(address)[0])  # a client that meets this error hangs at exit
            self._client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"no Dask scheduler answers at {quoted(address)}: {error}") from None
        if not self._threads():
            log.warning("the cluster has no workers yet; the run will wait for one")

    def map(
        self,
        jobs: Iterable[Any],
        wanted: Callable[[Any], bool],
        on_result: OnResult = ignore_result,
    ) -> Iterator[tuple[Any, Any]]:
        jobs = iter(jobs)
        tasks: deque[PendingJob] = deque()
        running: dict[Future[Any], PendingJob] = {}
        finishing = as_completed(loop=self._client.loop)
        while True:
            with self._explained():
                room = JOBS_AHEAD * max(self._threads(), 1) - len(tasks)
                for job in islice(jobs, max(room, 0)):
                    tasks.append(task := PendingJob(job, done=not wanted(job)))
                    if not task.done:
                        running[future := self._submit(job)] = task
                        finishing.add(future)
                if not tasks:
                    return
                while not tasks[0].done:
                    task = running.pop(future := next(finishing))
                    task.result, task.done = future.result(), True
                    on_result(task.job, task.result)
            task = tasks.popleft()
            yield task.job, task.result

    def close(self) -> None:
        self._packed.clear()
        self._client.close()

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())

    def _submit(self, job: Any) -> Future[Any]:
        packed = None
        if isinstance(job.entrant.player, Submitted):
            submission = job.entrant.player.submission
            # Sent as a task, the files travel once, and a new worker can be given them again.
            if submission.copy not in self._packed:
                files = PackedSubmission.of(submission).files
                self._packed[submission.copy] = self._client.submit(
                    PackedSubmission, files, pure=False
                )
            packed = self._packed[submission.copy]
        return self._client.submit(_OpaqueJob(job, source_hash()), packed, pure=False)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker:
            raise InputError(
                f"{self._address}: several workers died on one batch; see their logs"
            ) from None
        except (CancelledError, OSError) as error:
            raise InputError(f"{self._address}: the cluster failed: {error}") from None


class _OpaqueJob:
    """Keeps a job whole: Dask would take a dataclass apart, looking for tasks in it."""

    def __init__(self, job: Any, expected_source: str) -> None:
        self._job, self._expected_source = job, expected_source

    def __call__(self, packed: PackedSubmission | None) -> Any:
        return run_remotely(self._job, packed, self._expected_source)
