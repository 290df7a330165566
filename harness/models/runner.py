"""A runner that plays the models' jobs here, and passes all other jobs on."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import wait
from itertools import tee
from typing import Any, Self

from ..jobs.job import Job, JobResult
from ..workers.runner import OnResult, Runner, Wanted, ignore_result
from .caller import CallBook, Caller
from .games import ModelGames

_DECKS_AHEAD = 4096  # of the batch in hand, if every deck will be needed
_GAMES_AHEAD_IN_EACH_SLOT = 3  # or else, since those games are wasted if the run stops
_SECONDS_BETWEEN_LOOKS = 0.1


class ModelRunner:
    """A `Runner` for one stage of a run, to be used in a `with` statement."""

    def __init__(
        self,
        others: Runner,
        callers: list[Caller],
        book: CallBook,
        *,
        may_stop_early: bool,
        on_wait: Callable[[], None],
    ) -> None:
        self._others, self._book, self._on_wait = others, book, on_wait
        self._models = {caller.name: ModelGames(caller, book) for caller in callers}
        slots = max((caller.model.concurrency for caller in callers), default=0)
        self._ahead = _GAMES_AHEAD_IN_EACH_SLOT * slots if may_stop_early else _DECKS_AHEAD

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """Wait for the calls in flight, which are paid for, unless the run was interrupted."""
        self._book.closed = True
        for games in self._models.values():
            games.close(wait=isinstance(error, Exception | None))

    def map(
        self, jobs: Iterable[Any], wanted: Wanted[Any], on_result: OnResult = ignore_result
    ) -> Iterator[tuple[Any, Any]]:
        if not self._models:
            yield from self._others.map(jobs, wanted, on_result)
            return
        in_turn, of_others, of_models = tee(jobs, 3)
        not_ours = (job for job in of_others if job.entrant.name not in self._models)
        others = self._others.map(not_ours, wanted, on_result)
        ours = (job for job in of_models if job.entrant.name in self._models)
        coming = next(ours, None)
        for job in in_turn:
            while coming and coming.first_deck < job.first_deck + len(job.decks) + self._ahead:
                if wanted(coming):
                    self._models[coming.entrant.name].begin(coming)
                coming = next(ours, None)
            if job.entrant.name not in self._models:
                yield next(others)
            elif wanted(job):
                on_result(job, result := self._finish(job))
                yield job, result
            else:
                yield job, None

    def _finish(self, job: Job) -> JobResult:
        games = self._models[job.entrant.name]
        while True:
            unfinished = wait(games.futures(job), _SECONDS_BETWEEN_LOOKS).not_done
            self._on_wait()
            if failure := next((e.failure for e in self._models.values() if e.failure), None):
                raise failure
            if not (unfinished or self._book.closed):  # if it is closed, a failure is on its way
                return games.finish(job)
