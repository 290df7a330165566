"""Every player's standing, and the results drawn from them when the last deck is in."""

import hashlib
import platform
from collections import Counter
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from bj_bench.harness.contest import Batch, Contest
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.flags import DISQUALIFIED, IDENTICAL
from bj_bench.harness.results import Comparison, PlayerResult, Results
from bj_bench.harness.standing import Scores, Standing
from bj_bench.harness.stats.compare import compare, mean_interval
from bj_bench.harness.stats.tally import Tally, mean, tally


class Scoreboard:
    def __init__(self, contest: Contest) -> None:
        self._plan = plan = contest.plan
        self._layers = contest.policy.layers if contest.policy else []
        self.standings = {each.entrant.name: each for each in contest.standings}
        rivals = [name for name in self.standings if name != plan.baseline]
        self._differences: dict[str, Tally] = {name: Counter() for name in rivals}
        self._decks_hash = hashlib.sha256()

    def add(self, batch: Batch) -> dict[str, Scores]:
        """Count the next batch. Return its scores by player."""
        scores = dict(zip(self.standings, batch.scores, strict=True))
        baseline = scores[self._plan.baseline].played
        for name, differences in self._differences.items():
            differences.update(tally(scores[name].played - baseline))
        self._decks_hash.update(batch.decks.cards.tobytes())
        return scores

    def results(self, folder: Path, outputs: dict[str, str]) -> Results:
        plan = self._plan
        worst, best = plan.metric.bounds(plan.decks.longest)
        players = [
            _player_result(standing, worst, best, self._twins(standing), outputs.get(name))
            for name, standing in self.standings.items()
        ]
        players.sort(key=lambda player: (player.never_started, -player.played, player.faults))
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
            sandbox=self._layers,
            metric=plan.metric.name,
            baseline=plan.baseline,
            players=players,
            comparisons=[
                Comparison(player=name, baseline=plan.baseline, **asdict(finding))
                for name, finding in zip(rivals, findings, strict=True)
            ],
        )

    def _twins(self, standing: Standing) -> list[Entrant]:
        """The other players that made the very same decisions, from first deck to last."""
        return [
            other.entrant
            for other in self.standings.values()
            if other is not standing and other.moves.digest() == standing.moves.digest()
            if not (standing.disqualified_by or other.disqualified_by)
        ]


def _player_result(
    standing: Standing, worst: int, best: int, twins: list[Entrant], output: str | None
) -> PlayerResult:
    entrant = standing.entrant
    flags = [DISQUALIFIED] if standing.disqualified_by else []
    # A built-in player is no suspect for having been copied.
    if any(entrant.submission or not twin.submission for twin in twins):
        flags.append(IDENTICAL)
    low, high = mean_interval(standing.scores, worst, best)
    return PlayerResult(
        name=entrant.name,
        decks=standing.scores.total(),
        rounds=standing.rounds,
        wins=standing.wins,
        faults=len(standing.faults),
        flags=[*flags, *entrant.flags],
        identical_to=[twin.name for twin in twins],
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
