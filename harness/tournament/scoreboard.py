"""Every player's score, and the results drawn from them when the last deck is in."""

import hashlib
import platform
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ..core.arguments import Progress
from ..core.flags import DISQUALIFIED, IDENTICAL, PEEKING, UNFAIR_DECKS
from ..core.money import MoneyFigures
from ..core.results import PlayerResult, Results
from ..core.standings import Standings
from ..entrants.entrant import Entrant
from ..stats.compare import mean_interval
from .convergence import Convergence
from .head_to_head import HeadToHead
from .scorekeeper import ScoreKeeper
from .tournament import OnMoves, ScoredBatch, Tournament


class Scoreboard:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._plan = tournament, tournament.plan
        self._head_to_head = HeadToHead(tournament.plan, tournament.keepers)
        self.convergence = Convergence(tournament.plan)
        self._decks = self._distinct_decks = 0
        self._decks_hash = hashlib.sha256()

    def follow(
        self, progress: Progress | None = None, on_moves: OnMoves | None = None
    ) -> Iterator[ScoredBatch]:
        """Play and count each batch, up to the last or until the plan lets the run stop."""
        for batch in self._tournament.play(progress, on_moves):
            self._add(batch)
            yield batch
            if self._plan.until_decided and self._is_decided():
                return

    def results(self, folder: Path, outputs: dict[str, str]) -> Results:
        plan, players, sandbox = self._plan, self._players(), self._tournament.sandbox
        comparisons = self._head_to_head.against_baseline(players)
        pairs = self._head_to_head.all_pairs(players)
        standings = Standings(players, comparisons, pairs)
        places = standings.places()
        packages = "bj-bench", "numpy", *(["scipy"] if find_spec("scipy") else [])
        repeats = {"distinct": self._distinct_decks} if self._distinct_decks < self._decks else {}
        return Results(
            folder=folder,
            name=plan.name,
            config=plan.config,
            inline_config=plan.inline_config,
            rules=plan.rules,
            seed=plan.seed,
            versions={
                "python": platform.python_version(),
                **{package: version(package) for package in packages},
            },
            decks={"count": self._decks, **repeats, "sha256": self._decks_hash.hexdigest()}
            | plan.decks.origin(),
            transcripts=min(plan.transcripts, self._decks),
            limits=plan.limits,
            sandbox=list(sandbox.layers) if sandbox else [],
            metric=plan.metric.name,
            luck=plan.luck or "ignore",
            ranked_by="adjusted" if plan.luck == "remove" else "played",
            until_decided=len(plan.decks) if plan.until_decided else None,
            tie_margin=plan.tie_margin,
            baseline=plan.baseline,
            players=[
                replace(
                    each,
                    rank=places[each.name][0],
                    worst_rank=places[each.name][1],
                    sha256=plan.entrants[each.number - 1].player.sha256(),
                    output=outputs.get(each.name),
                    money=self._money(each),
                )
                for each in players
            ],
            comparisons=comparisons,
            pairs=pairs,
            gates=[gate.judge(standings, self._distinct_decks) for gate in plan.gates],
            warnings=plan.warnings() + self._tournament.warnings(),
        )

    def _money(self, player: PlayerResult) -> MoneyFigures | None:
        money = self._tournament.keepers[player.number - 1].money
        return money.figures() if money and player.status == "ranked" else None

    def _add(self, batch: ScoredBatch) -> None:
        ranked = {name: each.ranked for name, each in batch.scores.items()}
        self._head_to_head.add(ranked)
        self.convergence.add(ranked)
        self._decks += len(batch.decks)
        self._distinct_decks += ranked[self._plan.baseline].shape[-1]
        self._decks_hash.update(np.ascontiguousarray(batch.decks.cards).data)

    def _is_decided(self) -> bool:
        """Tell whether every gate is settled, and every comparison that the run waits for."""
        players, gates = self._players(), self._plan.gates
        comparisons = self._head_to_head.against_baseline(players)
        counting = Standings(players, comparisons, []).against_baseline
        if any(each.outcome == "undecided" for each in counting):
            return False
        every_pair = self._plan.waits_for_pairs
        pairs = self._head_to_head.all_pairs(players) if gates or every_pair else []
        standings = Standings(players, comparisons, pairs)
        if every_pair and any(each.outcome == "undecided" for each in standings.comparisons):
            return False
        return not any(gate.is_open(standings, self._distinct_decks) for gate in gates)

    def _players(self) -> list[PlayerResult]:
        """List the players, best first. `results` adds their ranks, hashes, files and money."""
        keepers = self._tournament.keepers
        alike: dict[bytes, list[ScoreKeeper]] = defaultdict(list)
        telling = [e for e in keepers if e.has_enough_decisions and not e.disqualified_by]
        for keeper in telling:
            alike[keeper.moves_hash.digest()].append(keeper)
        # If a player that cannot peek is lucky beyond chance, the deck files must be arranged.
        unfair_decks = bool(self._plan.decks.paths) and any(
            each.luck.beyond_chance and not each.entrant.player.could_peek for each in keepers
        )
        players = []
        for number, keeper in enumerate(keepers, start=1):
            same_moves = alike[keeper.moves_hash.digest()] if keeper in telling else []
            twins = [each.entrant for each in same_moves if each is not keeper]
            flags = _flags(keeper, twins, unfair_decks=unfair_decks)
            players.append(self._player(keeper, number, twins, flags))

        def best_first(player: PlayerResult) -> tuple[bool, bool, float, int]:
            mean = keepers[player.number - 1].ranked.sample().mean
            return player.never_started, player.status != "ranked", -mean, player.faults

        return sorted(players, key=best_first)

    def _player(
        self, keeper: ScoreKeeper, number: int, twins: list[Entrant], flags: list[str]
    ) -> PlayerResult:
        plan, entrant = self._plan, keeper.entrant
        worst, best = plan.ranked_bounds()
        low, high = mean_interval(
            keeper.ranked.sample(),
            worst,
            best,
            anytime=plan.until_decided,
            reach=plan.ranked_reach(),
            stakes=keeper.stakes(),
        )
        faults = [] if keeper.absence else keeper.faults
        player = PlayerResult(
            name=entrant.name,
            public_name=entrant.public_name or entrant.name,
            number=number,
            rank=0,
            worst_rank=0,
            decks=self._decks,
            rounds=keeper.rounds,
            wins=keeper.wins,
            faults=len(faults),
            flags=flags,
            identical_to=[twin.name for twin in twins],
            played=keeper.played.sample().mean,
            adjusted=keeper.adjusted.sample().mean if plan.luck in ("remove", "show") else None,
            return_per_bet=keeper.money.return_per_bet if keeper.money else None,
            ruined=keeper.money.ruins / self._distinct_decks if keeper.money else None,
            low=low,
            high=high,
            fault_reports=faults,
            absence=keeper.absence,
            source=entrant.source,
            sha256="",
            params=entrant.params,
            lockstep=keeper.probe.mode.lockstep,
            sandboxed=entrant.player.is_confined,
            output=None,
            model=keeper.model,
            notes=entrant.player.notes(plan.rules) + keeper.notes,
            student_id=entrant.student_id,
            student_name=entrant.student_name,
            members=list(entrant.members),
        )
        return (
            replace(player, low=float(worst), high=float(best)) if player.never_started else player
        )


def _flags(keeper: ScoreKeeper, twins: list[Entrant], *, unfair_decks: bool) -> list[str]:
    entrant = keeper.entrant
    flags = [DISQUALIFIED] if keeper.disqualified_by and not keeper.absence else []
    # A built-in player is not flagged when an entry copies it, and a chart cannot peek.
    if any(not entrant.is_built_in or twin.is_built_in for twin in twins):
        flags.append(IDENTICAL)
    if keeper.luck.beyond_chance:
        flags.append(PEEKING if entrant.player.could_peek and not unfair_decks else UNFAIR_DECKS)
    return [*flags, *keeper.probe.flags]
