"""The counts from which to depart from the chart, and to insure."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bj_bench.engine.arrays import Counts, Floats
from bj_bench.engine.offers import actions_in

from ..entrants.chart_cells import ACE, CellKey
from ..entrants.counting import NEVER, Indices, System
from .odds import CountedOdds
from .terms import Situation

MOST_INDICES = 30
_WORTHLESS = 1e-6  # units a round


class _Index(NamedTuple):
    gain: float  # units a round
    key: CellKey
    action: str
    start: int


def best_indices(system: System, odds: CountedOdds, gains: Floats) -> Indices:
    """Return the indices that gain most, the best first, from `CountedOdds.gains_by_count`."""
    by_total: dict[CellKey, list[Situation]] = defaultdict(list)
    for situation in odds.terms.situations:
        (total, soft, _), up = situation
        by_total["soft" if soft else "hard", total, up].append(situation)
    found = [
        index
        for key, situations in by_total.items()
        for index in _indices_of_total(system, odds, gains, key, situations)
    ]
    return _as_indices(sorted(found, reverse=True)[:MOST_INDICES])


def insurance_index(counts: Counts, gains: Floats) -> float:
    gain, start = _best_start(counts, gains)
    return start if gain > _WORTHLESS else NEVER


def _indices_of_total(
    system: System, odds: CountedOdds, gains: Floats, key: CellKey, situations: list[Situation]
) -> list[_Index]:
    """Choose the indices of a total and of its pair, one by one, until no other gains anything."""
    rows = np.array([odds.terms.situations[each] for each in situations])[:, np.newaxis]
    every_count = np.arange(len(odds.counts))

    def by_count(indices: list[_Index]) -> Floats:
        actions = odds.actions_by_count(replace(system, indices=_as_indices(indices)), situations)
        sums: Floats = gains[rows, actions, every_count].sum(axis=0)
        return sums

    def best_for(key: CellKey, action: str) -> _Index:
        always, never = (
            by_count([*taken, _Index(0, key, action, start)])
            for start in (odds.counts[0], odds.counts[-1] + 1)
        )
        gain, start = _best_start(odds.counts, always - never)
        return _Index(gain + never.sum() - so_far, key, action, start)

    taken: list[_Index] = []
    options = list(_options(key, situations))
    while options:
        so_far = by_count(taken).sum()
        best = max((best_for(*option) for option in options), key=lambda index: index.gain)
        if best.gain < _WORTHLESS:
            break
        taken.append(best)
        options.remove((best.key, best.action))
    return taken


def _options(key: CellKey, situations: list[Situation]) -> Iterator[tuple[CellKey, str]]:
    """List the actions that a total's cell could have an index for, and then its pair's."""
    kind, total, up = key
    offered = {action.value for (_, _, offers), _ in situations for action in actions_in(offers)}
    yield from ((key, action) for action in sorted(offered - {"split"}))
    if "split" in offered:
        pair = "pair", ACE if kind == "soft" else total // 2, up
        yield from ((pair, action) for action in sorted(offered))


def _best_start(counts: Counts, gains: Floats) -> tuple[float, int]:
    """Return the most that the gains from some count upward add up to, and that count."""
    sums = gains[::-1].cumsum()[::-1]
    return float(sums.max()), int(counts[sums.argmax()])


def _as_indices(indices: list[_Index]) -> Indices:
    by_cell: dict[CellKey, dict[str, int]] = {}
    for index in indices:
        by_cell.setdefault(index.key, {})[index.action] = index.start
    return by_cell
