"""How what a round gains, and each choice in it, changes with the tilt of the unseen cards.

A gain is taken to be a parabola: three terms, which are multiplied by 1, the tilt and its square.
The first is exact for the full shoe. The others come from exact values on three very large shoes.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Floats
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.shuffle import MAX_PACKS
from bj_bench.engine.odds.draws import CARD_VALUES, ONE_OF
from bj_bench.engine.odds.every_hand import ACTIONS, EveryHand
from bj_bench.engine.odds.values import NOT_OFFERED

from ..entrants.best_chart import HandKind, choices_of, first_round, full_shoe, hand_kinds
from ..entrants.chart_cells import ACE, CellKey, ChartCells, Preferences
from .tags import SHARES, Tags

Situation = tuple[HandKind, int]  # a kind of hand, and the up value

TERMS = 3

_TILT = 0.15  # of two of the large shoes, down and up. For Hi-Lo, that is a true count of 7
_RARE = 1e-7  # rarer hands are left out
_TEN, _ACE = CARD_VALUES.index(10), CARD_VALUES.index(ACE)


class Terms:
    """The terms for a chart and some tags. Those of a hand are multiplied by its chance.

    Attributes:
        round: The terms of a whole round's gain, by the chart.
        betting_correlation: That of the tags with each card's effect of removal.
        groups: The number of cards that some hands show, with the up card, and their sum of tags.
            Such hands move the count alike, so their terms are added up.
        situations: The row of each situation in `actions`.
        actions: The terms of an action's gain over the chart's, by situation, action and group.
        insurance: The terms of its gain, by group.
    """

    def __init__(self, chart: ChartCells, tags: Tags, rules: Rules, packs: int) -> None:
        self._tags, self._shoe, self._full = tags, full_shoe(packs), first_round(rules, packs)
        shoes = MAX_PACKS * PACK_SIZE * tags.shares_at(np.array([-_TILT, 0, _TILT]))
        self._tilted = [EveryHand(shoe.round().astype(np.intp), rules) for shoe in shoes]
        self._choices = choices_of(chart, self._full, rules)

        effects = effects_of_removal(frozenset(chart.items()), rules, packs)
        self.betting_correlation = tags.correlation(effects)
        self.round = self._round_terms(effects)

        self._chances = self._full.chances(self._choices)
        ups, rows = self._held = np.nonzero(self._chances > _RARE)
        self._shown = self._full.hands.cards[rows] + ONE_OF[ups]
        sizes_and_sums = np.c_[self._shown.sum(axis=1), self._shown @ tags.values]
        self.groups, group_of_hand = np.unique(sizes_and_sums, axis=0, return_inverse=True)
        self._group_of_hand = group_of_hand.ravel()

        self.situations: dict[Situation, int] = {}
        self.actions = self._action_terms()
        self.insurance = self._insurance_terms()

    def _round_terms(self, effects: Floats) -> Floats:
        """Take the slope from the effects of removal, which are exact for a small shoe too."""
        slope = -(self._shoe.sum() - 1) * SHARES @ (effects * self._tags.standardised)
        _, curve = _parabola(np.array([odds.return_of(self._choices) for odds in self._tilted]))
        return np.array([self._full.return_of(self._choices), slope, curve])

    def _action_terms(self) -> Floats:
        rows = np.full(self._chances.shape, -1)  # a spare last row is for hands with no choice
        for kind, hands in hand_kinds(self._full).items():
            for up, value in enumerate(CARD_VALUES):
                rows[up, hands] = self.situations[kind, value] = len(self.situations)

        tilted = np.array([*map(self._over_the_chart, self._tilted)])
        terms = np.dstack([self._over_the_chart(self._full), *_parabola(tilted)])
        terms *= self._chances[self._held].reshape(-1, 1, 1)
        sums = np.zeros((len(self.situations) + 1, len(self.groups), len(ACTIONS), TERMS))
        np.add.at(sums, (rows[self._held], self._group_of_hand), terms)
        return sums[:-1].swapaxes(1, 2)

    def _over_the_chart(self, odds: EveryHand) -> Floats:
        gains = odds.gains[self._held]
        by_the_chart = gains[np.arange(len(gains)), self._choices[self._held], np.newaxis]
        return np.where(gains == NOT_OFFERED, 0, gains - by_the_chart)

    def _insurance_terms(self) -> Floats:
        """Insurance gains (3p - 1) / 2, where p is the share of tens among the unseen cards."""
        unseen, (ups, _) = self._shoe - self._shown, self._held
        terms = np.zeros((len(unseen), TERMS))
        terms[:, 0] = (3 * unseen[:, _TEN] / unseen.sum(axis=1) - 1) / 2
        terms[:, 1] = 3 * SHARES[_TEN] * self._tags.standardised[_TEN] / 2
        terms *= (self._full.dealt[self._held] * (ups == _ACE))[:, np.newaxis]
        sums = np.zeros((len(self.groups), TERMS))
        np.add.at(sums, self._group_of_hand, terms)
        return sums


@lru_cache(maxsize=4)
def effects_of_removal(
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


def _parabola(values: Floats) -> tuple[Floats, Floats]:
    """Return the terms of the tilt and of its square, from the values on the three large shoes."""
    down, level, up = values
    return (up - down) / (2 * _TILT), (up + down - 2 * level) / (2 * _TILT**2)
