"""A whole strategy from the cells that a chart gives."""

from ..chart_cells import ACE, TOTALS, CellKey, ChartCells, Preferences, total_of
from .labels import UP_VALUES
from .rows import ChartError
from .sheet import Sheet, describe
from .words import NO

# Rows that a chart may leave out: those up to the first total hit, and those from the second stand.
_CUSTOMARY = {"hard": (11, 17), "soft": (17, 19)}
_EXAMPLES = {"hard": "'hard 4-11' to 'hard 17+'", "soft": "'soft 13' (or 'A2') to 'soft 20'"}


def complete(sheet: Sheet) -> ChartCells:
    """Fill in every hard and soft cell, and the pairs that the chart gives, or refuse the chart."""
    cells = _with_customary_rows(sheet.cells)
    wanted = [(kind, total, up) for kind in TOTALS for total in TOTALS[kind] for up in UP_VALUES]
    if missing := [key for key in wanted if key not in cells]:
        others = f", and so are {len(missing) - 1} more cells" if missing[1:] else ""
        raise ChartError(f"{describe(missing[0])} is missing{others}; give each cell a move")
    for key in sheet.surrenders & {*wanted}:
        cells[key] = _or_surrender(cells[key])
    for key in [*cells, *sheet.surrenders]:
        *wishes, last = cells.get(key, (NO,))
        if last == NO:  # a pair that is not split plays as its total
            cells[key] = (*wishes, *cells[*total_of(*key[:2]), key[2]])
        if key in sheet.surrenders:
            cells[key] = _or_surrender(cells[key])
    return cells


def _with_customary_rows(given: ChartCells) -> dict[CellKey, Preferences]:
    cells = dict(given)
    for kind, (last_hit, first_stand) in _CUSTOMARY.items():
        if not (rows := {total for each, total, _ in given if each == kind}):
            raise ChartError(f"there are no {kind} hands; add rows from {_EXAMPLES[kind]}")
        for total in TOTALS[kind]:
            if total < min(rows) and total <= last_hit:
                cells |= {(kind, total, up): ("hit",) for up in UP_VALUES}
            elif total > max(rows) and total >= first_stand:
                cells |= {(kind, total, up): ("stand",) for up in UP_VALUES}
    for up in UP_VALUES:  # two aces that are not split are the only soft 12
        aces = given.get(("pair", ACE, up), (NO,))
        if ("soft", 12, up) not in given and not {"split", NO} & {*aces}:
            cells["soft", 12, up] = aces
    return cells


def _or_surrender(actions: Preferences) -> Preferences:
    return tuple(dict.fromkeys(("surrender", *actions)))
