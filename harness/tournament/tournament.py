"""Playing a plan's batches, with the scores kept in deck order."""

import logging
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bj_bench.engine.decks.array import Decks
from bj_bench.engine.rulesets.moves import MoveRecord

from ..core.arguments import Progress
from ..jobs.job import Job
from ..jobs.probe import ProbeResult
from ..sandbox.interface import Sandbox
from ..workers.runner import Runner
from .plan import Plan
from .schedule import jobs_for, refuse_if_no_round
from .scorekeeper import BatchScores, ScoreKeeper

log = logging.getLogger(__name__)


OnMoves = Callable[[int, int, MoveRecord], object]  # takes the first deck, player's number, moves


class ScoredBatch(NamedTuple):
    first_deck: int
    decks: Decks
    scores: dict[str, BatchScores]  # by player, in the plan's order


class Tournament:
    def __init__(
        self,
        plan: Plan,
        sandbox: Sandbox | None,
        runner: Runner,
        probes: list[ProbeResult] | None = None,
    ) -> None:
        """Without `probes`, each entrant is played as the plan says."""
        if plan.decks.paths:  # the awkward decks, which are in no file, may be too short
            refuse_if_no_round(plan.rules, plan.decks)
        self.plan = plan
        self.sandbox = sandbox
        probes = probes or [ProbeResult.as_configured(entrant) for entrant in plan.entrants]
        self.keepers = [
            ScoreKeeper(entrant, probe, plan)
            for entrant, probe in zip(plan.entrants, probes, strict=True)
        ]
        self._runner = runner

    def warnings(self) -> list[str]:
        """List the notes on the players that could be made only once they had been loaded."""
        return [f"{each.entrant.source}: {note}" for each in self.keepers for note in each.notes]

    def play(
        self, progress: Progress | None = None, on_moves: OnMoves | None = None
    ) -> Iterator[ScoredBatch]:
        """Yield each batch's scores. Moves go to `on_moves` job by job, and are not kept."""
        games_played, games = 0, len(self.plan.decks) * len(self.keepers)
        log.info("%s: %d games to play", self.plan.name, games)
        if progress:
            progress(0, games)
        scores: dict[str, BatchScores] = {}
        jobs = jobs_for(self.plan, [each.probe.mode for each in self.keepers], self.sandbox)
        for job, result in self._runner.map(jobs, self._still_in):
            if not scores:
                decks = (result and result.decks) or job.decks.ready()
            keeper = self.keepers[len(scores)]
            if on_moves and result and not keeper.disqualified_by:
                on_moves(job.first_deck, len(scores) + 1, result.record)
            scores[job.entrant.name] = keeper.add(job, result)
            if len(scores) == len(self.keepers):
                yield ScoredBatch(job.first_deck, decks, scores)
                scores.clear()  # to free them, even though the caller may still hold the batch
            games_played += len(job.decks)
            if progress:
                progress(games_played, games)

    def _still_in(self, job: Job) -> bool:
        return not any(each.disqualified_by for each in self.keepers if each.entrant is job.entrant)
