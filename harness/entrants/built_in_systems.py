"""The tables of `basic` and `hi_lo`, read as systems, so that a run plays them in batches."""

import re
from dataclasses import replace
from functools import cache
from types import ModuleType

from bj_bench.engine import VALUES
from bj_bench.players import basic, hi_lo

from .chart_cells import ACE, TOTALS, CellKey, Preferences, total_of
from .counting import System

_LETTERS = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}
_CHOICE = re.compile(r"([A-Z])([+-]\d+)?")


@cache
def built_in_system(name: str) -> System | None:
    """Return the system that plays as a built-in player does, if there is one."""
    if name == "basic":
        return _from_tables(basic)
    if name == "hi_lo":
        tags = dict(zip(VALUES.values(), hi_lo.TAGS, strict=True))
        ramp = dict(enumerate(hi_lo.RAMP))
        return replace(_from_tables(hi_lo), tags=tags, ramp=ramp, insure=hi_lo.INSURE_FROM)
    return None


def _from_tables(player: ModuleType) -> System:
    chart: dict[CellKey, Preferences] = {}
    indices: dict[CellKey, dict[str, int]] = {}
    for key, text in _written_cells(player).items():
        choices = [(_LETTERS[letter], index) for letter, index in _CHOICE.findall(text.upper())]
        actions = tuple(action for action, index in choices if not index)
        if index := {action: int(index) for action, index in choices if index}:
            indices[key] = index
        if key[0] != "pair":
            chart[key] = (*actions, "hit")
        elif text == "p":  # a split with a second choice is one that needs doubling afterwards
            chart[key] = (*actions, *chart[*total_of(*key[:2]), key[2]])
        elif actions:
            chart[key] = actions
    return System(tags={}, indices=indices, chart=chart)


def _written_cells(player: ModuleType) -> dict[CellKey, str]:
    """Split the tables into cells. The first and the last row stand for the totals beyond them."""
    tables = {"hard": player.HARD, "soft": player.SOFT, "pair": player.PAIRS}
    return {
        (kind, number, up): text
        for kind, rows in tables.items()
        for number in TOTALS.get(kind, rows)
        for up, text in zip(
            range(2, ACE + 1), rows[min(max(number, min(rows)), max(rows))].split(), strict=True
        )
    }
