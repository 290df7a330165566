"""A counting system, and the chart that it plays at each count."""

import math
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from itertools import product

from bj_bench.engine import VALUES, Rules
from bj_bench.engine.cards import RANKS, SUITS, hand_total
from bj_bench.engine.offers import actions_in, two_card_offers
from bj_bench.engine.rules import CHIP
from bj_bench.engine.text import counted, listed, some_of

from .chart_cells import (
    ACE,
    CellKey,
    ChartCells,
    Preferences,
    cell_for,
    cell_name,
    chosen,
    total_of,
)
from .kinds import Chart, Player

NEVER = math.inf  # the count from which a system that never insures does so

Indices = Mapping[CellKey, Mapping[str, int]]  # the count from which each action applies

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
    comments: tuple[str, ...] = field(default=(), compare=False)  # the lines above its first key

    def __hash__(self) -> int:
        """Let a system be a key in a cache, although its parts are dicts."""
        return hash(tuple(sorted(self.tags.items())))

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
        for value, up in product(range(2, ACE + 1), repeat=2):
            pair, total = ("pair", value, up), (*total_of("pair", value), up)
            if pair in indices or total in indices:
                split, otherwise = _parts(self.chart.get(pair, self.chart[total]), rules)
                otherwise = _at_count(otherwise or self.chart[total], indices.get(total), count)
                cells[pair] = _up_to_split(_at_count(split + otherwise, indices.get(pair), count))
        return cells


@dataclass(frozen=True)
class CountingSystem(Player):
    system: System
    text_hash: str  # of its file, and of the chart that it names
    named_chart: Chart | None = None

    def sha256(self) -> str:
        return self.text_hash

    def notes(self, rules: Rules) -> list[str]:
        of_the_chart = self.named_chart.notes(rules) if self.named_chart else []
        limited = note_on_max_bet(max((self.system.ramp or {}).values(), default=1), rules)
        unused = _note_on_unused_parts(self.system, rules)
        return [*super().notes(rules), *of_the_chart, *limited, *unused]


def note_on_max_bet(units: int, rules: Rules) -> list[str]:
    """Say so if the rules have bets, but none of this many units."""
    if not rules.spec.has_bets or units <= (allowed := rules.max_bet // CHIP):
        return []
    limit = f"`max_bet` is {rules.max_bet}, so no bet is above {counted(allowed, 'unit')}"
    return [f"{limit}. To bet {units}, raise it to {units * CHIP}."]


def action_in(
    chart: ChartCells, total: int, soft: bool, up: int, offered: Container[str], rules: Rules
) -> str:
    """Return a chart's action for a hand. For a system, pass its `chart_at` the count."""
    return chosen(cell_for(chart, total, soft, up, may_split="split" in offered), offered, rules)


def _at_count(cell: Preferences, index: Mapping[str, int] | None, count: int) -> Preferences:
    """From its index, an action comes first after any surrender. Below it, it is struck out."""
    for action in _LEAST_WANTED_FIRST:
        if index and action in index:
            place = 1 if cell[:1] == ("surrender",) and action != "surrender" else 0
            cell = tuple(each for each in cell if each != action)
            if count >= index[action]:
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


def _note_on_unused_parts(system: System, rules: Rules) -> list[str]:
    parts = []
    if system.ramp and not rules.spec.has_bets:
        parts.append("`ramp`")
    if system.insure not in (None, NEVER) and not rules.spec.has_insurance:
        parts.append("`insure`")
    offered = _ever_offered(rules)
    idle = [
        f"{action} on {cell_name(key)}"
        for key, index in (system.indices or {}).items()
        for action in index
        if (*key[:2], action) not in offered
    ]
    if idle:
        parts.append(f"{len(idle)} of its indices")
    if not parts:
        return []
    remedy = "" if rules.spec.has_offers else " For the whole game, play with --rules casino."
    which = f" ({some_of(idle)})" if idle else ""
    return [f"These rules have no use for {listed(parts)}{which}.{remedy}"]


def _ever_offered(rules: Rules) -> set[tuple[str, int, str]]:
    """List each hand with each action that it may be offered."""
    found = set()
    for first, second in product(range(len(RANKS)), repeat=2):
        total, soft = hand_total([RANKS[first], RANKS[second]])
        actions = actions_in(two_card_offers(rules, first, second, splits=0, can_pay=True))
        found |= {("soft" if soft else "hard", total, action.value) for action in actions}
        if "split" in actions:
            found |= {("pair", VALUES[RANKS[first]], action.value) for action in actions}
    return found
