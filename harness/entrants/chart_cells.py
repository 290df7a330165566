"""A chart's cells, and the action that each one chooses under given rules."""

from collections.abc import Container, Mapping

from bj_bench.engine import VALUES, Rules
from bj_bench.engine.cards import BLACKJACK
from bj_bench.engine.text import listed

ACE = VALUES["A"]
TOTALS = {"hard": range(4, BLACKJACK), "soft": range(12, BLACKJACK)}  # those with a decision

CellKey = tuple[str, int, int]  # "hard", "soft" or "pair"; the total or paired value; the up value
Preferences = tuple[str, ...]  # actions, the most wanted first
ChartCells = Mapping[CellKey, Preferences]


def total_of(kind: str, number: int) -> tuple[str, int]:
    """Return the hard or soft total of a hand, which may be a pair."""
    if kind != "pair":
        return kind, number
    return ("soft", 12) if number == ACE else ("hard", 2 * number)


def card_name(value: int) -> str:
    return "A" if value == ACE else str(value)


def cell_name(key: CellKey) -> str:
    kind, number, up = key
    return f"{kind} {card_name(number) if kind == 'pair' else number} v {card_name(up)}"


def cell_for(cells: ChartCells, total: int, soft: bool, up: int, *, may_split: bool) -> Preferences:
    """Find a hand's cell, or () if there is none. A pair's row applies only if it may split."""
    pair = cells.get(("pair", ACE if soft else total // 2, up)) if may_split else None
    return pair or cells.get(("soft" if soft else "hard", total, up), ())


def chosen(cell: Preferences, offered: Container[str], rules: Rules) -> str:
    """Choose the first of a cell's actions that is on offer.

    A split with a second choice, such as "Ph", is wanted only if the split hands may be doubled.
    """
    if not rules.double_after_split and "split" in cell[:-1]:
        cell = tuple(action for action in cell if action != "split")
    return next((action for action in (*cell, "hit") if action in offered), "stand")


def note_on_fallbacks(cells: ChartCells) -> str | None:
    """Say which cells are not played as written under rules that have only hit and stand."""
    wishes = {each for key, actions in cells.items() if key[0] != "pair" for each in actions}
    changes = []
    if lacking := [each for each in ("double", "split", "surrender") if each in wishes]:
        changes.append(f"{listed(lacking)} cells fall back to one of those")
    pairs = ((value, up, cell) for (kind, value, up), cell in cells.items() if kind == "pair")
    if any(value != ACE or cell != cells["soft", 12, up] for value, up, cell in pairs):
        changes.append("pair rows are passed over")
    if not changes:
        return None
    return f"These rules have only hit and stand, so the chart's {', and its '.join(changes)}."
