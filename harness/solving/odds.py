"""What a round, and each choice in it, gains at each count.

A gain is exact for the full shoe. How it changes with the tilt of the unseen cards is a parabola,
through its exact values on three very large shoes. So a gain is kept as three terms, which are
multiplied by 1, the tilt and its square.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from bj_bench.engine import Action, Rules
from bj_bench.engine.arrays import Counts, Floats
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.shuffle import MAX_PACKS
from bj_bench.engine.odds.draws import CARD_VALUES, ONE_OF
from bj_bench.engine.odds.every_hand import ACTIONS, EveryHand
from bj_bench.engine.odds.values import NOT_OFFERED
from bj_bench.engine.offers import actions_in

from ..entrants.best_chart import HandKind, choices_of, first_round, full_shoe, hand_kinds
from ..entrants.chart_cells import ACE, CellKey, Preferences
from ..entrants.counting import System, action_in
from ..entrants.systems.words import MOST
from .starts import Starts
from .tags import SHARES, Tags

Decision = tuple[HandKind, int]  # a kind of hand, and the up value

_TILT = 0.15  # of two of the large shoes, up and down. For Hi-Lo, that is a true count of 7
_MOST_TILT = 0.5  # beyond this, a parabola is no guide
_RARE = 1e-7  # rarer hands are left out
_BEYOND = 10  # how far the cards of a round may take the count beyond those at which rounds start
_TEN, _ACE = CARD_VALUES.index(10), CARD_VALUES.index(ACE)


class CountedOdds:
    """The odds for a system's tags and chart, over all the rounds of a shoe.

    Attributes:
        counts: The counts, in order. An array that is by count has an entry for each.
        frequencies: The share of the rounds that start at each count.
        betting_correlation: Of the tags with the effect on the chart of removing each card.
        decisions: The place of each decision in the arrays that are by decision.
    """

    def __init__(self, system: System, rules: Rules, packs: int) -> None:
        assert system.chart is not None
        self._system, self._rules, self._size = system, rules, packs * PACK_SIZE
        self._tags = tags = Tags(system)
        self._starts = starts = Starts.of(tags, rules, self._size)
        self._tilts = tags.tilt(starts.seen_sum, starts.seen, self._size)

        counts = tags.count(starts.seen_sum, self._size - starts.seen)
        ends = np.clip([counts.min() - _BEYOND, counts.max() + _BEYOND], -MOST, MOST)
        self.counts: Counts = np.arange(ends[0], ends[1] + 1)
        self._places = self._place_of(counts)
        self.frequencies = self._by_count(self._places, starts.chance)

        full = first_round(rules, packs)
        shoes = MAX_PACKS * PACK_SIZE * tags.shares_at(np.array([-_TILT, 0, _TILT]))
        tilted = [EveryHand(shoe.round().astype(np.intp), rules) for shoe in shoes]
        choices = choices_of(system.chart, full, rules)
        effects = _effects_of_removal(frozenset(system.chart.items()), rules, packs)
        self.betting_correlation = tags.correlation(effects)
        self._chart_gains = self._gains_of_chart(choices, full, tilted, effects)
        self._group_hands(choices, full, tilted, packs)

    def gains_by_count(self, bets: Counts) -> tuple[Floats, Floats]:
        """Return what each action adds to an average round, and what insurance adds.

        The first array is by decision, action and count, and the second by count. That count is
        the one at the time of the choice, while `bets` is by the count before the deal.
        """
        sums = [
            [self._by_count(places, weight * bets[self._places]) for weight in weights]
            for places, weights in self._after_each_group()
        ]
        return np.tensordot(self._actions, sums), np.tensordot(self._insurance, sums)

    def edges(self, system: System) -> Floats:
        """Return the gain for each unit bet, by the count before the deal."""
        everything = np.arange(len(self.decisions))
        actions = self.actions_by_count(system, list(self.decisions))
        patterns, pattern_at = np.unique(actions, axis=1, return_inverse=True)
        terms = np.array([self._actions[everything, each].sum(axis=0) for each in patterns.T])
        terms = terms[pattern_at.ravel()]
        if system.insure is not None:
            terms[self.counts >= system.insure] += self._insurance

        gains = self._starts.chance * self._chart_gains
        for group, (places, weights) in enumerate(self._after_each_group()):
            gains += (terms[places, group].T * weights).sum(axis=0)
        return self._by_count(self._places, gains) / np.maximum(self.frequencies, 1e-300)

    def actions_by_count(self, system: System, decisions: list[Decision]) -> Counts:
        """Return the place in `ACTIONS` of what a system does, by decision and count."""
        changes = {count for index in (system.indices or {}).values() for count in index.values()}
        borders = {0, len(self.counts), *np.searchsorted(self.counts, [*changes]).tolist()}
        actions = np.empty((len(decisions), len(self.counts)), np.intp)
        for first, last in pairwise(sorted(borders)):
            chart = system.chart_at(self.counts[first], self._rules)
            for row, ((total, soft, offers), up) in enumerate(decisions):
                action = action_in(chart, total, soft, up, actions_in(offers), self._rules)
                actions[row, first:last] = ACTIONS.index(Action(action))
        return actions

    def _gains_of_chart(self, choices: Counts, full: EveryHand, tilted: list[EveryHand], effects: Floats) -> Floats:
        """Return the gain of a round by the chart alone, for each start.

        Over all the tilts at one depth, a fixed chart gains what it does from the full shoe. So
        the square of the tilt counts only by how far it is from its mean.
        """
        tilts, seen = self._tilts.clip(-_MOST_TILT, _MOST_TILT), self._starts.seen
        mean_squares = np.minimum(seen / (self._size - seen) / (self._size - 1), _MOST_TILT**2)
        slope = -(self._size - 1) * SHARES @ (effects * self._tags.standardised)
        _, curve = _parabola(*(np.array(each.return_of(choices)) for each in tilted))
        gains: Floats = full.return_of(choices) + slope * tilts + curve * (tilts**2 - mean_squares)
        return gains

    def _group_hands(
        self, choices: Counts, full: EveryHand, tilted: list[EveryHand], packs: int
    ) -> None:
        """Add up the terms of hands that show as many cards, with the same sum of tags.

        An action's terms are for what it gains over the chart's action.
        """
        chances = full.chances(choices)
        ups, rows = held = np.nonzero(chances > _RARE)
        shown = full.hands.cards[rows] + ONE_OF[ups]
        sizes_and_sums = np.c_[shown.sum(axis=1), shown @ self._tags.values]
        self._groups, groups = np.unique(sizes_and_sums, axis=0, return_inverse=True)
        groups = groups.ravel()

        def over_the_chart(odds: EveryHand) -> Floats:
            gains = odds.gains[held]
            charts = gains[np.arange(len(gains)), choices[held], np.newaxis]
            return np.where(gains == NOT_OFFERED, 0, gains - charts)

        terms = np.dstack([over_the_chart(full), *_parabola(*map(over_the_chart, tilted))])
        terms *= chances[held][:, np.newaxis, np.newaxis]
        self.decisions: dict[Decision, int] = {}
        numbers = np.full(chances.shape, -1)  # the spare last decision is for hands with no choice
        for kind, rows_of_kind in hand_kinds(full).items():
            for up, value in enumerate(CARD_VALUES):
                numbers[up, rows_of_kind] = self.decisions[kind, value] = len(self.decisions)
        self._actions = np.zeros((len(self.decisions) + 1, len(ACTIONS), len(self._groups), 3))
        np.add.at(self._actions, (numbers[held], slice(None), groups), terms)

        tens = (full_shoe(packs)[_TEN] - shown[:, _TEN]) / (self._size - shown.sum(axis=1))
        slope = SHARES[_TEN] * self._tags.standardised[_TEN]
        terms = 1.5 * np.c_[tens - 1 / 3, np.full_like(tens, slope), np.zeros_like(tens)]
        self._insurance = np.zeros((len(self._groups), 3))
        offered = full.dealt[held] * (ups == _ACE)
        np.add.at(self._insurance, groups, terms * offered[:, np.newaxis])

    def _after_each_group(self) -> Iterator[tuple[Counts, Floats]]:
        """Yield, for each start, the count's place once a group is seen, and each term's weight."""
        tags, starts = self._tags, self._starts
        before = self._tilts.clip(-_MOST_TILT, _MOST_TILT)
        for size, tag_sum in self._groups:
            seen, seen_sum = starts.seen + int(size), starts.seen_sum + tag_sum
            tilts = tags.tilt(seen_sum, seen, self._size) - tags.tilt(tag_sum, size, self._size)
            # A hand is commoner when the unseen cards tilt its way.
            lean = (tag_sum - size * tags.mean) / tags.deviation
            chances = starts.chance * np.exp(before * lean - size * before**2 / 2)
            powers = np.vander(tilts.clip(-_MOST_TILT, _MOST_TILT), 3, increasing=True)
            yield self._place_of(tags.count(seen_sum, self._size - seen)), chances * powers.T

    def _place_of(self, counts: Counts) -> Counts:
        places: Counts = counts.clip(self.counts[0], self.counts[-1]) - self.counts[0]
        return places

    def _by_count(self, places: Counts, amounts: Floats) -> Floats:
        return np.bincount(places, amounts, len(self.counts))


@lru_cache(maxsize=4)
def _effects_of_removal(
    cells: frozenset[tuple[CellKey, Preferences]], rules: Rules, packs: int
) -> Floats:
    """Return how much a chart's return rises when one card of each value leaves the full shoe."""
    choices = choices_of(dict(cells), first_round(rules, packs), rules)
    # Splitting again takes most of the time, and hardly changes the effect of a card.
    rules = replace(rules, split_hands=min(rules.split_hands, 2))
    shoes = full_shoe(packs) - ONE_OF
    returns = np.array([EveryHand(shoe, rules).return_of(choices) for shoe in shoes])
    effects: Floats = returns - SHARES @ returns
    return effects


def _parabola(down: Floats, level: Floats, up: Floats) -> tuple[Floats, Floats]:
    """Return the terms of the tilt and of its square, from the values on the three large shoes."""
    return (up - down) / (2 * _TILT), (up + down - 2 * level) / (2 * _TILT**2)
