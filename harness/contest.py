"""Playing a plan's batches, with the scores kept in deck order."""

import logging
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bj_bench.engine.decks import Decks
from bj_bench.harness.config.plan import Plan
from bj_bench.harness.jobs import Job
from bj_bench.harness.sandbox.policy import Policy
from bj_bench.harness.schedule import jobs_for
from bj_bench.harness.standing import Scores, Standing
from bj_bench.harness.workers.runner import Runner

log = logging.getLogger(__name__)

Progress = Callable[[int, int], None]  # takes the games played so far, and the number in all


class Batch(NamedTuple):
    first_deck: int
    decks: Decks
    scores: dict[str, Scores]  # by player, in the plan's order


class Contest:
    def __init__(self, plan: Plan, policy: Policy | None, runner: Runner) -> None:
        self.plan = plan
        self.policy = policy
        self.standings = [Standing(entrant, plan.luck) for entrant in plan.entrants]
        self._runner = runner

    def play(self, progress: Progress | None = None) -> Iterator[Batch]:
        games_played, games = 0, len(self.plan.decks) * len(self.standings)
        log.info("%s: %d games to play", self.plan.name, games)
        if progress:
            progress(0, games)
        scores: dict[str, Scores] = {}
        for job, played in self._runner.map(jobs_for(self.plan, self.policy), self._still_in):
            if not scores:
                decks = (played and played.decks) or job.decks.ready()
            scores[job.entrant.name] = self.standings[len(scores)].add(job, played)
            if len(scores) == len(self.standings):
                yield Batch(job.first_deck, decks, scores)
                scores = {}
            games_played += len(job.decks)
            if progress:
                progress(games_played, games)

    def _still_in(self, job: Job) -> bool:
        return not any(
            each.disqualified_by for each in self.standings if each.entrant is job.entrant
        )
