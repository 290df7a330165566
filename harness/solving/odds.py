"""What a round, and each choice in it, gains at each count, over all the rounds of a shoe."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from bj_bench.engine import Action, Rules
from bj_bench.engine.arrays import Counts, Floats
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.odds.every_hand import ACTIONS
from bj_bench.engine.offers import actions_in

from ..entrants.counting import System, action_in
from ..entrants.systems.words import MOST
from .starts import Starts
from .tags import Tags
from .terms import TERMS, Situation, Terms

_MOST_TILT = 0.5  # beyond this, a parabola is no guide
_BEYOND = 10  # how far the cards of a round may take the count beyond those at which rounds start


class CountedOdds:
    """The odds for a system's tags and chart.

    Attributes:
        counts: The counts, in order. An array that is by count has an entry for each.
        frequencies: The share of the rounds that start at each count.
    """

    def __init__(self, system: System, rules: Rules, packs: int) -> None:
        assert system.chart is not None
        self._rules, self._size, self._tags = rules, packs * PACK_SIZE, Tags(system)
        self.terms = Terms(system.chart, self._tags, rules, packs)
        self._starts = starts = Starts.of(self._tags, rules, self._size)
        self._tilts = _limited(self._tags.tilt(starts.seen_sum, starts.seen, self._size))

        counts = self._tags.count(starts.seen_sum, self._size - starts.seen)
        lowest, highest = np.clip([counts.min() - _BEYOND, counts.max() + _BEYOND], -MOST, MOST)
        self.counts: Counts = np.arange(lowest, highest + 1)
        self._places = self._place_of(counts)
        self.frequencies = self._by_count(self._places, starts.chance)

    def gains_by_count(self, bets: Counts) -> tuple[Floats, Floats]:
        """Return what each action adds to an average round, and what insurance adds.

        The first array is by situation, action and count, and the second by count. That count is
        the one at the time of the choice, while `bets` is by the count before the deal.
        """
        sums = [
            [self._by_count(places, weight * bets[self._places]) for weight in weights]
            for places, weights in self._after_each_group()
        ]
        return np.tensordot(self.terms.actions, sums), np.tensordot(self.terms.insurance, sums)

    def edges(self, system: System) -> Floats:
        """Return a system's gain for each unit bet, by the count before the deal."""
        actions = self.actions_by_count(system, list(self.terms.situations))
        rows = np.arange(len(actions))
        charts, chart_at = np.unique(actions.T, axis=0, return_inverse=True)
        terms = np.array([self.terms.actions[rows, chart].sum(axis=0) for chart in charts])
        terms = terms[chart_at.ravel()]
        if system.insure is not None:
            terms[self.counts >= system.insure] += self.terms.insurance

        gains = self._starts.chance * self._gains_of_the_chart()
        for group, (places, weights) in enumerate(self._after_each_group()):
            gains += (terms[places, group].T * weights).sum(axis=0)
        return self._by_count(self._places, gains) / np.where(self.frequencies, self.frequencies, 1)

    def actions_by_count(self, system: System, situations: list[Situation]) -> Counts:
        """Return the place in `ACTIONS` of what a system does, by situation and count."""
        changes = {count for index in (system.indices or {}).values() for count in index.values()}
        borders = {0, len(self.counts), *np.searchsorted(self.counts, [*changes]).tolist()}
        actions = np.empty((len(situations), len(self.counts)), np.intp)
        for first, last in pairwise(sorted(borders)):
            chart = system.chart_at(self.counts[first], self._rules)
            for row, ((total, soft, offers), up) in enumerate(situations):
                action = action_in(chart, total, soft, up, actions_in(offers), self._rules)
                actions[row, first:last] = ACTIONS.index(Action(action))
        return actions

    def _gains_of_the_chart(self) -> Floats:
        """Return the gain of a round by the chart alone, for each start.

        Over all the tilts at one depth, a fixed chart gains what it does from the full shoe. So
        the square of the tilt counts only by how far it is from its mean.
        """
        level, slope, curve = self.terms.round
        seen, tilts = self._starts.seen, self._tilts
        mean_squares = np.minimum(seen / (self._size - seen) / (self._size - 1), _MOST_TILT**2)
        gains: Floats = level + slope * tilts + curve * (tilts**2 - mean_squares)
        return gains

    def _after_each_group(self) -> Iterator[tuple[Counts, Floats]]:
        """Yield, for each start, the count's place once a group is seen, and each term's weight."""
        tags, starts = self._tags, self._starts
        for size, tag_sum in self.terms.groups:
            seen, seen_sum = starts.seen + int(size), starts.seen_sum + tag_sum
            tilts = tags.tilt(seen_sum, seen, self._size) - tags.tilt(tag_sum, size, self._size)
            powers = np.vander(_limited(tilts), TERMS, increasing=True).T
            # A hand is commoner when the unseen cards tilt its way.
            lean = (tag_sum - size * tags.mean) / tags.deviation
            chances = starts.chance * np.exp(lean * self._tilts - size * self._tilts**2 / 2)
            yield self._place_of(tags.count(seen_sum, self._size - seen)), chances * powers

    def _place_of(self, counts: Counts) -> Counts:
        places: Counts = counts.clip(self.counts[0], self.counts[-1]) - self.counts[0]
        return places

    def _by_count(self, places: Counts, amounts: Floats) -> Floats:
        return np.bincount(places, amounts, len(self.counts)).astype(float)


def _limited(tilts: Floats) -> Floats:
    return tilts.clip(-_MOST_TILT, _MOST_TILT)
