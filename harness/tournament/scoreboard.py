"""Every player's score, and the results drawn from them when the last deck is in."""

import hashlib
import platform
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import numpy as np

from ..core.arguments import Progress
from ..core.flags import DISQUALIFIED, IDENTICAL, PEEKING, UNFAIR_DECKS
from ..core.results import PlayerResult, Results
from ..entrants.entrant import Entrant
from ..stats.compare import mean_interval
from .convergence import Convergence
from .gates import StrengthGate
from .head_to_head import HeadToHead, ranks
from .scorekeeper import ScoreKeeper
from .tournament import ScoredBatch, Tournament


class Scoreboard:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._plan = tournament, tournament.plan
        self._layers = list(tournament.sandbox.layers) if tournament.sandbox else []
        self._keepers = {each.entrant.name: each for each in tournament.keepers}
        self._head_to_head = HeadToHead(tournament.plan)
        self.convergence = Convergence(tournament.plan)
        self._decks = 0
        self._decks_hash = hashlib.sha256()

    def follow(self, progress: Progress | None = None) -> Iterator[ScoredBatch]:
        """Play and count each batch, up to the last or until the plan lets the run stop."""
        for batch in self._tournament.play(progress):
            self._add(batch)
            yield batch
            if self._plan.until_decided and self._is_decided():
                return

    def _add(self, batch: ScoredBatch) -> None:
        ranked = {name: each.ranked for name, each in batch.scores.items()}
        self._head_to_head.add(ranked)
        self.convergence.add(ranked)
        self._decks += len(batch.decks)
        self._decks_hash.update(np.ascontiguousarray(batch.decks.cards).data)

    def _is_decided(self) -> bool:
        """Whether every comparison with the baseline is decided or tied, and so is every gate."""
        names = list(self._keepers)
        comparisons = self._head_to_head.against_baseline(names)
        if any(each.outcome == "undecided" for each in comparisons):
            return False
        gates = [gate for gate in self._plan.gates if isinstance(gate, StrengthGate)]
        comparisons += self._head_to_head.all_pairs(names) if gates else []
        return not any(gate.is_open(comparisons) for gate in gates)

    def results(self, folder: Path, outputs: dict[str, str]) -> Results:
        plan, keepers = self._plan, sorted(self._keepers.values(), key=_best_first)
        names = [keeper.entrant.name for keeper in keepers]
        pairs = self._head_to_head.all_pairs(names)
        places = ranks(names, pairs)
        comparisons = self._head_to_head.against_baseline(names)
        players = [
            self._player(keeper, places[name], outputs.get(name))
            for name, keeper in zip(names, keepers, strict=True)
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
        self, keeper: ScoreKeeper, rank: tuple[int, int], output: str | None
    ) -> PlayerResult:
        plan, entrant, twins = self._plan, keeper.entrant, self._twins(keeper)
        worst, best = plan.score_bounds()
        low, high = mean_interval(
            keeper.ranked, worst, best, anytime=plan.until_decided, skewed=plan.metric.is_money
        )
        return PlayerResult(
            name=entrant.name,
            number=list(self._keepers).index(entrant.name) + 1,
            rank=rank[0],
            worst_rank=rank[1],
            decks=self._decks,
            rounds=keeper.rounds,
            wins=keeper.wins,
            faults=len(keeper.faults),
            flags=_flags(keeper, twins),
            identical_to=[twin.name for twin in twins],
            played=keeper.played.mean,
            adjusted=keeper.adjusted.mean if keeper.adjusted.size else None,
            return_per_bet=keeper.played.total / keeper.staked if keeper.staked else None,
            ruined=keeper.ruins / self._decks if plan.metric.is_money else None,
            low=low,
            high=high,
            fault_reports=keeper.faults,
            source=entrant.source,
            sha256=entrant.player.sha256(),
            params=entrant.params,
            lockstep=keeper.probe.mode.lockstep,
            sandboxed=entrant.player.sandboxed,
            output=output,
        )

    def _twins(self, keeper: ScoreKeeper) -> list[Entrant]:
        """The other players that made the very same decisions, from first deck to last."""
        return [
            other.entrant
            for other in self._keepers.values()
            if other is not keeper and other.moves_hash.digest() == keeper.moves_hash.digest()
            if not (keeper.disqualified_by or other.disqualified_by)
        ]


def _best_first(keeper: ScoreKeeper) -> tuple[bool, float, int]:
    never_started = not keeper.rounds and any(each.kind == "start" for each in keeper.faults)
    return never_started, -keeper.ranked.mean, len(keeper.faults)


def _flags(keeper: ScoreKeeper, twins: list[Entrant]) -> list[str]:
    entrant = keeper.entrant
    flags = [DISQUALIFIED] if keeper.disqualified_by else []
    # A built-in player is no suspect for having been copied, nor is a chart for its luck.
    if any(not entrant.is_built_in or twin.is_built_in for twin in twins):
        flags.append(IDENTICAL)
    if keeper.luck.beyond_chance:
        flags.append(PEEKING if entrant.player.sandboxed else UNFAIR_DECKS)
    return [*flags, *keeper.probe.flags]
