"""Deck-by-deck differences between players: each against the baseline, and all pairs."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from bj_bench.engine.arrays import Integers

from ..core.results import PlayerResult
from ..stats import MOST_PLAYERS_PAIRED
from ..stats.compare import compare, not_compared
from ..stats.comparison import Comparison, Pair
from ..stats.sample import Sample
from ..stats.widened import Stakes
from .plan import Plan
from .scorekeeper import ScoreKeeper


class HeadToHead:
    def __init__(self, plan: Plan, keepers: list[ScoreKeeper]) -> None:
        self._plan = plan
        self._keepers = {keeper.entrant.name: keeper for keeper in keepers}
        names = [entrant.name for entrant in plan.entrants]
        self._all_paired = len(names) <= MOST_PLAYERS_PAIRED
        rivals = [name for name in names if name != plan.baseline]
        pairs = [(name, plan.baseline) for name in rivals]
        pairs += combinations(rivals, 2) if self._all_paired else []
        self._differences = {pair: Sample(plan.ranked_scale) for pair in pairs}

    def add(self, scores: Mapping[str, Integers]) -> None:
        for (player, other), differences in self._differences.items():
            differences.add(np.subtract(scores[player], scores[other], dtype=np.int64))

    def against_baseline(self, players: list[PlayerResult]) -> list[Comparison]:
        baseline = self._plan.baseline
        return self._family(
            [(each.name, baseline) for each in players if each.name != baseline], players
        )

    def all_pairs(self, players: list[PlayerResult]) -> list[Comparison]:
        """Compare each player with each later one. With too many players, compare no pair."""
        names = [each.name for each in players] if self._all_paired else []
        return self._family([*combinations(names, 2)], players)

    def _family(self, pairs: list[Pair], players: list[PlayerResult]) -> list[Comparison]:
        plan, known = self._plan, self._differences
        (worst, best), reach = plan.score_bounds(), plan.reach()
        samples = {
            pair: known[pair] if pair in known else known[pair[::-1]].negated() for pair in pairs
        }
        ranked = {each.name for each in players if each.status == "ranked"}
        compared = compare(
            {pair: sample for pair, sample in samples.items() if ranked.issuperset(pair)},
            best - worst,
            anytime=plan.until_decided,
            margin=plan.tie_margin,
            reach=reach and 2 * reach,
            stakes=self._stakes(pairs, -worst),
        )
        found = {(each.player, each.baseline): each for each in compared}
        return [
            found.get(pair) or not_compared(pair, samples[pair], best - worst) for pair in pairs
        ]

    def _stakes(self, pairs: list[Pair], forfeit: int) -> dict[Pair, Stakes]:
        """Give each pair the larger of its mean bets, and a forfeit if either player can fault."""
        bets = {
            name: stakes.bet
            for name, keeper in self._keepers.items()
            if (stakes := keeper.money and keeper.money.stakes)
        }
        code = {name for name in bets if self._keepers[name].entrant.player.can_forfeit}
        return {
            pair: Stakes(max(map(bets.__getitem__, pair)), 0 if code.isdisjoint(pair) else forfeit)
            for pair in pairs
            if bets
        }
