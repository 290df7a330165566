"""The best chart by totals, for any rules."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import product

import numpy as np

from bj_bench.engine import Action, Rules
from bj_bench.engine.actions import SPLIT
from bj_bench.engine.arrays import Counts, Floats
from bj_bench.engine.cards import RANKS, SUITS
from bj_bench.engine.odds.draws import CARD_VALUES, by_value
from bj_bench.engine.odds.every_hand import ACTIONS, EveryHand
from bj_bench.engine.odds.values import NOT_OFFERED
from bj_bench.engine.offers import actions_in

from .chart_cells import ACE, CellKey, ChartCells, Preferences, cell_for, chosen

HandKind = tuple[int, bool, int]  # all that a chart knows of a hand: total, softness and offers

_PLAIN = [("stand",), ("hit",)]
_FOR_TOTALS = [*_PLAIN, *((first, *last) for first in ("double", "surrender") for last in _PLAIN)]
_FOR_PAIRS = [*_FOR_TOTALS, ("split",), ("surrender", "split")]
_SLIGHT = 1e-4  # the weight of hands that only a split brings to a cell
_PASSES = 3


def full_shoe(packs: int) -> Counts:
    return by_value([SUITS * packs] * len(RANKS))


@lru_cache(maxsize=4)
def first_round(rules: Rules, packs: int) -> EveryHand:
    """Return the odds of a round that is dealt from a full shoe."""
    return EveryHand(full_shoe(packs), rules)


@cache
def best_chart(rules: Rules, packs: int) -> ChartCells:
    """Choose each cell's actions, weighing its hands by how often the chart itself leads to them.

    If the rules allow no split, the chart has no pairs. Rules with no bets get the betting rules'.
    """
    rules = rules if rules.betting else Rules(preset="betting", soft_17=rules.soft_17)
    odds = first_round(rules, packs)
    choices = odds.gains.argmax(axis=2)
    for _ in range(_PASSES):
        cells = _best_cells(odds, odds.chances(choices))
        choices = choices_of(cells, odds, rules)
    return cells


def choices_of(cells: ChartCells, odds: EveryHand, rules: Rules) -> Counts:
    """Return the place in `ACTIONS` of a chart's action, by up card and hand."""
    choices = np.full(odds.dealt.shape, ACTIONS.index(Action.STAND))
    for (total, soft, offers), rows in hand_kinds(odds).items():
        for up, value in enumerate(CARD_VALUES):
            cell = cell_for(cells, total, soft, value, may_split=bool(offers >> SPLIT & 1))
            choices[up, rows] = ACTIONS.index(Action(chosen(cell, actions_in(offers), rules)))
    return choices


def hand_kinds(odds: EveryHand) -> dict[HandKind, list[int]]:
    """Group the rows of the hands that have a choice by what a chart knows of them."""
    rows = defaultdict(list)
    for row, (hand, offers) in enumerate(zip(odds.hands.hands, odds.offers.tolist(), strict=True)):
        if offers:
            rows[*hand, offers].append(row)
    return rows


def _best_cells(odds: EveryHand, chances: Floats) -> dict[CellKey, Preferences]:
    weights: dict[tuple[str, int], Floats] = defaultdict(lambda: np.zeros(len(odds.offers)))
    for (total, soft, offers), rows in hand_kinds(odds).items():
        may_split = offers >> SPLIT & 1
        weights["soft" if soft else "hard", total][rows] = _SLIGHT if may_split else 1
        if may_split:
            weights["pair", ACE if soft else total // 2][rows] = 1

    cells = {}
    for (kind, number), (up, value) in product(sorted(weights), enumerate(CARD_VALUES)):
        held = np.flatnonzero(weights[kind, number])
        gains, shares = odds.gains[up, held], (chances[up] * weights[kind, number])[held]
        options = _FOR_PAIRS if kind == "pair" else _FOR_TOTALS
        cells[kind, number, value] = max(options, key=lambda cell: _worth(cell, gains, shares))
    return cells


def _worth(cell: Preferences, gains: Floats, shares: Floats) -> float:
    """Add up what a cell gains with some hands. Its last choice counts a little for all of them."""
    first, last = (
        gains[:, ACTIONS.index(Action(cell[0]))],
        gains[:, ACTIONS.index(Action(cell[-1]))],
    )
    if (first == NOT_OFFERED).all():
        return NOT_OFFERED
    return float(shares @ (np.where(first == NOT_OFFERED, last, first) + _SLIGHT * last))
