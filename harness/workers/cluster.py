"""Running jobs on the workers of a Dask cluster, with results in the jobs' order."""

from __future__ import annotations  # older versions of Dask cannot evaluate `Future[Any]`

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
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
from .remote import Files, packed_files, run_remotely, source_hash
from .runner import OnResult, Wanted, ignore_result

log = logging.getLogger(__name__)

_SECONDS_TO_CONNECT = 10


class Cluster:
    """Runs jobs through a Dask scheduler, which gives a lost worker's jobs to another."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._packed: dict[Path, Future[Files]] = {}
        try:
            get_backend(parse_address(address)[0])  # a client that meets this error hangs at exit
            self._client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"no Dask scheduler answers at {quoted(address)}: {error}") from None
        if not self._threads():
            log.warning("the cluster has no workers yet; the run will wait for one")

    def map(
        self, jobs: Iterable[Any], wanted: Wanted[Any], on_result: OnResult = ignore_result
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
                files = packed_files(submission)
                self._packed[submission.copy] = self._client.submit(dict, files, pure=False)
            packed = self._packed[submission.copy]
        # The job is no argument, as Dask would take a dataclass apart to look for tasks in it.
        play = partial(run_remotely, job, expected_source=source_hash())
        return self._client.submit(play, packed, pure=False)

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
