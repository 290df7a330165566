"""Every player's standing, and the results drawn from them when the last deck is in."""

import hashlib
import platform
from collections import Counter
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from bj_bench.harness.config.plan import Plan
from bj_bench.harness.faults import DISQUALIFIED
from bj_bench.harness.jobs import Job, Played
from bj_bench.harness.results import Comparison, PlayerResult, Results
from bj_bench.harness.standing import Scores, Standing
from bj_bench.harness.stats.compare import compare, mean_interval
from bj_bench.harness.stats.tally import Tally, mean, tally


class Scoreboard:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.standings = {entrant.name: Standing(entrant, plan.metric) for entrant in plan.entrants}
        rivals = [name for name in self.standings if name != plan.baseline]
        self._differences: dict[str, Tally] = {name: Counter() for name in rivals}
        self._decks_hash = hashlib.sha256()

    def add(self, batch: list[tuple[Job, Played | None]]) -> dict[str, Scores]:
        """Count the next batch, which has a job for each player."""
        scores = {
            job.entrant.name: self.standings[job.entrant.name].add(job, played)
            for job, played in batch
        }
        baseline = scores[self._plan.baseline].played
        for name, differences in self._differences.items():
            differences.update(tally(scores[name].played - baseline))
        self._decks_hash.update(batch[0][0].decks.cards.tobytes())
        return scores

    def results(self, folder: Path, sandbox: list[str], outputs: dict[str, str]) -> Results:
        plan = self._plan
        worst, best = plan.metric.bounds(plan.decks.longest)
        players = [
            _player_result(standing, worst, best, outputs.get(name))
            for name, standing in self.standings.items()
        ]
        players.sort(key=lambda player: (-player.played, player.faults))
        rivals = [player.name for player in players if player.name != plan.baseline]
        findings = compare([self._differences[name] for name in rivals], widest=best - worst)
        decks = {"count": len(plan.decks), "sha256": self._decks_hash.hexdigest()}
        return Results(
            folder=folder,
            name=plan.name,
            rules=plan.rules,
            seed=plan.seed,
            versions={
                "python": platform.python_version(),
                **{package: version(package) for package in ("bj-bench", "numpy", "scipy")},
            },
            decks=decks | plan.decks.origin(),
            limits=plan.limits,
            sandbox=sandbox,
            metric=plan.metric.name,
            baseline=plan.baseline,
            players=players,
            comparisons=[
                Comparison(player=name, baseline=plan.baseline, **asdict(finding))
                for name, finding in zip(rivals, findings, strict=True)
            ],
        )


def _player_result(standing: Standing, worst: int, best: int, output: str | None) -> PlayerResult:
    entrant = standing.entrant
    low, high = mean_interval(standing.scores, worst, best)
    return PlayerResult(
        name=entrant.name,
        decks=standing.scores.total(),
        rounds=standing.rounds,
        wins=standing.wins,
        faults=len(standing.faults),
        flags=[DISQUALIFIED] if standing.disqualified_by else [],
        played=mean(standing.scores),
        adjusted=None,
        low=low,
        high=high,
        fault_reports=standing.faults,
        source=entrant.source,
        sha256=entrant.sha256(),
        params=entrant.params,
        lockstep=entrant.lockstep,
        sandboxed=entrant.submission is not None,
        output=output,
    )
