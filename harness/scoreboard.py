"""Every player's standing, and the results drawn from them when the last deck is in."""

import hashlib
import platform
from importlib.metadata import version
from pathlib import Path

import numpy as np

from bj_bench.harness.contest import Batch, Contest
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.flags import DISQUALIFIED, IDENTICAL, PEEKING, UNFAIR_DECKS
from bj_bench.harness.gates import StrengthGate
from bj_bench.harness.head_to_head import HeadToHead, ranks
from bj_bench.harness.results import PlayerResult, Results
from bj_bench.harness.settling import Settling
from bj_bench.harness.standing import Standing
from bj_bench.harness.stats.compare import mean_interval


class Scoreboard:
    def __init__(self, contest: Contest) -> None:
        self._plan = contest.plan
        self._layers = contest.policy.layers if contest.policy else []
        self._standings = {each.entrant.name: each for each in contest.standings}
        self._head_to_head = HeadToHead(contest.plan)
        self.settling = Settling(contest.plan)
        self._decks = 0
        self._decks_hash = hashlib.sha256()

    def add(self, batch: Batch) -> None:
        ranked = {name: each.ranked for name, each in batch.scores.items()}
        self._head_to_head.add(ranked)
        self.settling.add(ranked)
        self._decks += len(batch.decks)
        self._decks_hash.update(np.ascontiguousarray(batch.decks.cards).data)

    def is_decided(self) -> bool:
        """Whether every comparison with the baseline is decided or tied, and so is every gate."""
        names = list(self._standings)
        comparisons = self._head_to_head.against_baseline(names)
        if any(each.outcome == "undecided" for each in comparisons):
            return False
        gates = [gate for gate in self._plan.gates if isinstance(gate, StrengthGate)]
        comparisons += self._head_to_head.all_pairs(names) if gates else []
        return not any(gate.is_open(comparisons) for gate in gates)

    def results(self, folder: Path, outputs: dict[str, str]) -> Results:
        plan, standings = self._plan, sorted(self._standings.values(), key=_best_first)
        names = [standing.entrant.name for standing in standings]
        pairs = self._head_to_head.all_pairs(names)
        places = ranks(names, pairs)
        comparisons = self._head_to_head.against_baseline(names)
        players = [
            self._player(standing, places[name], outputs.get(name))
            for name, standing in zip(names, standings, strict=True)
        ]
        return Results(
            folder=folder,
            name=plan.name,
            config=plan.config,
            rules=plan.rules,
            seed=plan.seed,
            versions={
                "python": platform.python_version(),
                **{package: version(package) for package in ("bj-bench", "numpy", "scipy")},
            },
            decks={"count": self._decks, "sha256": self._decks_hash.hexdigest()}
            | plan.decks.origin(),
            transcripts=min(plan.transcripts, self._decks),
            limits=plan.limits,
            sandbox=self._layers,
            metric=plan.metric.name,
            luck=plan.luck or "ignore",
            ranked_by="adjusted" if plan.luck == "remove" else "played",
            until_decided=len(plan.decks) if plan.until_decided else None,
            tie_margin=plan.tie_margin,
            baseline=plan.baseline,
            players=players,
            comparisons=comparisons,
            pairs=pairs,
            gates=[gate.judge(players, comparisons + pairs) for gate in plan.gates],
        )

    def _player(
        self, standing: Standing, rank: tuple[int, int], output: str | None
    ) -> PlayerResult:
        plan, entrant, twins = self._plan, standing.entrant, self._twins(standing)
        worst, best = plan.metric.bounds(plan.decks.longest, plan.rules)
        low, high = mean_interval(
            standing.ranked, worst, best, anytime=plan.until_decided, skewed=plan.rules.betting
        )
        return PlayerResult(
            name=entrant.name,
            number=list(self._standings).index(entrant.name) + 1,
            rank=rank[0],
            worst_rank=rank[1],
            decks=self._decks,
            rounds=standing.rounds,
            wins=standing.wins,
            faults=len(standing.faults),
            flags=_flags(standing, twins),
            identical_to=[twin.name for twin in twins],
            played=standing.played.mean,
            adjusted=standing.adjusted.mean if standing.adjusted.size else None,
            return_per_bet=standing.played.total / standing.staked if standing.staked else None,
            ruined=standing.ruins / self._decks if plan.rules.betting else None,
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

    def _twins(self, standing: Standing) -> list[Entrant]:
        """The other players that made the very same decisions, from first deck to last."""
        return [
            other.entrant
            for other in self._standings.values()
            if other is not standing and other.fingerprint.digest() == standing.fingerprint.digest()
            if not (standing.disqualified_by or other.disqualified_by)
        ]


def _best_first(standing: Standing) -> tuple[bool, float, int]:
    never_started = not standing.rounds and any(each.kind == "start" for each in standing.faults)
    return never_started, -standing.ranked.mean, len(standing.faults)


def _flags(standing: Standing, twins: list[Entrant]) -> list[str]:
    entrant = standing.entrant
    flags = [DISQUALIFIED] if standing.disqualified_by else []
    # A built-in player is no suspect for having been copied, nor is a chart for its luck.
    if any(not entrant.is_built_in or twin.is_built_in for twin in twins):
        flags.append(IDENTICAL)
    if standing.luck.beyond_chance:
        flags.append(PEEKING if entrant.submission else UNFAIR_DECKS)
    return [*flags, *entrant.flags]
