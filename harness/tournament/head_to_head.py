"""Deck-by-deck differences between players: each against the baseline, and all pairs."""

from collections.abc import Mapping
from itertools import combinations

from bj_bench.engine.arrays import Counts

from ..stats import MOST_PLAYERS_PAIRED
from ..stats.compare import compare
from ..stats.comparison import Comparison, Pair
from ..stats.sample import Sample
from .plan import Plan


class HeadToHead:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        names = [entrant.name for entrant in plan.entrants]
        self._all_paired = len(names) <= MOST_PLAYERS_PAIRED
        rivals = [name for name in names if name != plan.baseline]
        pairs = [(name, plan.baseline) for name in rivals]
        pairs += combinations(rivals, 2) if self._all_paired else []
        self._differences = {pair: Sample(plan.ranked_scale) for pair in pairs}

    def add(self, scores: Mapping[str, Counts]) -> None:
        for (player, other), differences in self._differences.items():
            differences.add(scores[player] - scores[other])

    def against_baseline(self, names: list[str]) -> list[Comparison]:
        baseline = self._plan.baseline
        return self._family([(name, baseline) for name in names if name != baseline])

    def all_pairs(self, names: list[str]) -> list[Comparison]:
        """Each of `names` against each that comes after it. None, if there are too many."""
        return self._family([*combinations(names, 2)] if self._all_paired else [])

    def _family(self, pairs: list[Pair]) -> list[Comparison]:
        plan, known = self._plan, self._differences
        worst, best = plan.score_bounds()
        samples = {
            pair: known[pair] if pair in known else known[pair[::-1]].negated() for pair in pairs
        }
        return compare(
            samples,
            best - worst,
            anytime=plan.until_decided,
            margin=plan.tie_margin,
            reach=-2 * worst if plan.metric.is_money else None,
        )


def ranks(names: list[str], pairs: list[Comparison]) -> dict[str, tuple[int, int]]:
    """The best and the worst place that each player could hold, by the pairs that are decided."""
    best, worst = dict.fromkeys(names, 1), dict.fromkeys(names, len(names))
    for pair in pairs:
        if pair.outcome in ("better", "worse"):
            winner, loser = (pair.player, pair.baseline)[:: 1 if pair.outcome == "better" else -1]
            best[loser] += 1
            worst[winner] -= 1
    return {name: (best[name], worst[name]) for name in names}
