"""Deck-by-deck differences between players: each against the baseline, and all pairs."""

from collections.abc import Mapping
from itertools import combinations

from ..core.results import PlayerResult
from ..stats import MOST_PLAYERS_PAIRED
from ..stats.compare import compare, not_compared
from ..stats.comparison import Comparison, Pair
from ..stats.widened import Stakes
from .lead import Ranked, new_lead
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
        self._leads = {pair: new_lead(plan) for pair in pairs}

    def add(self, scores: Mapping[str, Ranked]) -> None:
        for (player, other), lead in self._leads.items():
            lead.add(scores[player], scores[other])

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
        plan, known = self._plan, self._leads
        (worst, best), reach = plan.ranked_bounds(), plan.ranked_reach()
        samples = {
            pair: known[pair].sample() if pair in known else known[pair[::-1]].sample().negated()
            for pair in pairs
        }
        ranked = {each.name for each in players if each.status == "ranked"}
        compared = compare(
            {pair: sample for pair, sample in samples.items() if ranked.issuperset(pair)},
            best - worst,
            anytime=plan.until_decided,
            margin=plan.tie_margin,
            reach=reach and 2 * reach,
            stakes=self._stakes(pairs),
        )
        found = {(each.player, each.baseline): each for each in compared}
        return [
            found.get(pair) or not_compared(pair, samples[pair], best - worst) for pair in pairs
        ]

    def _stakes(self, pairs: list[Pair]) -> dict[Pair, Stakes]:
        """Give each pair the larger of its mean bets, and the costlier of its forfeits."""
        own = {name: stakes for name, each in self._keepers.items() if (stakes := each.stakes())}
        return {pair: Stakes(*map(max, own[pair[0]], own[pair[1]])) for pair in pairs if own}
