"""A counting system, and the chart that it plays at each count."""

import math
from collections.abc import Container, Mapping
from dataclasses import dataclass

from bj_bench.engine import VALUES, Rules
from bj_bench.engine.cards import SUITS

from .chart_cells import ACE, CellKey, ChartCells, Preferences, cell_for, chosen

NEVER = math.inf  # the count from which a system that never insures does so

Indices = Mapping[
    CellKey, Mapping[str, int]
]  # for each cell, the count from which an action applies

_LEAST_WANTED_FIRST = "hit", "stand", "double", "split", "surrender"


@dataclass(frozen=True)
class System:
    """What a system's file says. A part that the file leaves out is None."""

    tags: Mapping[int, float]  # for each card value, from 2 to `ACE`
    start: float | None = None  # if given, the count is the running count from here
    ramp: Mapping[int, int] | None = None  # the units to bet from each count upward
    insure: float | None = None  # the lowest count at which to insure, or `NEVER`
    indices: Indices | None = None
    chart: ChartCells | None = None
    chart_file: str | None = None  # as it is written, relative to the system's file

    @property
    def imbalance(self) -> float:
        """The sum of a whole pack's tags."""
        return SUITS * sum(self.tags[value] for value in VALUES.values())

    def units(self, count: int) -> int:
        """Return the bet at a count, in units."""
        ramp = self.ramp or {}
        reached = [step for step in ramp if step <= count]
        return ramp[max(reached)] if reached else 1

    def chart_at(self, count: int, rules: Rules) -> ChartCells:
        """Return the chart as the indices change it at a count. The system must have a `chart`."""
        assert self.chart is not None
        cells, indices = dict(self.chart), self.indices or {}
        for key, index in indices.items():
            if key[0] != "pair":
                cells[key] = _at_count(self.chart[key], index, count)
        for value in range(2, ACE + 1):
            for up in range(2, ACE + 1):
                pair = "pair", value, up
                total = ("soft", 12, up) if value == ACE else ("hard", 2 * value, up)
                if pair in indices or total in indices:
                    split, otherwise = _parts(self.chart.get(pair, self.chart[total]), rules)
                    otherwise = _at_count(otherwise or self.chart[total], indices.get(total), count)
                    cell = _at_count(split + otherwise, indices.get(pair), count)
                    cells[pair] = _up_to_split(cell)
        return cells


def action_in(
    chart: ChartCells, total: int, soft: bool, up: int, offered: Container[str], rules: Rules
) -> str:
    """Return a chart's action for a hand. For a system, pass its `chart_at` the count."""
    return chosen(cell_for(chart, total, soft, up, may_split="split" in offered), offered, rules)


def _at_count(cell: Preferences, index: Mapping[str, int] | None, count: int) -> Preferences:
    """From its index, an action comes first after any surrender. Below it, it is struck out."""
    for action in _LEAST_WANTED_FIRST:
        if index and action in index:
            cell = tuple(each for each in cell if each != action)
            if count >= index[action]:
                place = 1 if cell[:1] == ("surrender",) else 0
                cell = (*cell[:place], action, *cell[place:])
    return cell or ("hit",)


def _parts(pair: Preferences, rules: Rules) -> tuple[Preferences, Preferences]:
    """Divide a pair's cell after its split. The first part is empty if it is not split."""
    if "split" in pair[:-1] and not rules.double_after_split:
        pair = tuple(action for action in pair if action != "split")
    split = _up_to_split(pair) if "split" in pair else ()
    return split, pair[len(split) :]


def _up_to_split(cell: Preferences) -> Preferences:
    """Drop what follows a split, which would make the split depend on doubling afterwards."""
    return cell[: cell.index("split") + 1] if "split" in cell else cell
