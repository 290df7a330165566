"""The usual layout: hands down the side, and up cards across the top."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from .columns import hand_in
from .labels import UP_VALUES, is_hand, section_of, up_value
from .rows import ChartError, ChartRow
from .sheet import WrittenCell
from .unused import Unused, refuse_redefinition
from .words import is_move, preferences

_FEWEST = 5  # up cards in a heading


def up_columns(row: ChartRow) -> dict[int, int]:
    """Map each column to its up card's value, or return {} if the row is not a heading."""
    columns = {at: up for at, cell in enumerate(row.cells) if (up := up_value(cell))}
    others = {at: up for at, up in columns.items() if at}
    if len({*others.values()}) < _FEWEST:
        return {}
    if {*UP_VALUES} - {*others.values()} == {columns.get(0)}:  # there is no corner cell
        return {at + 1: up for at, up in columns.items()}
    return others


def grid_cells(rows: list[ChartRow], section: str, unused: Unused) -> Iterator[WrittenCell]:
    """Yield the cells of tables that lie one below another, or side by side."""
    heading = next(filter(None, map(up_columns, rows)))
    ends: list[int] = []  # the column at which each side-by-side table ends
    for is_up_card, run in groupby(range(max(heading) + 1), lambda at: at in heading):
        if is_up_card and len(columns := [*run]) >= len(UP_VALUES):
            ends.append(columns[-1] + 1)
    for start, end in pairwise([0, *ends[:-1], None]):
        table = [ChartRow.trimmed(place, cells[start:end]) for place, cells in rows]
        yield from _stacked(table, section, unused)


def _stacked(rows: list[ChartRow], section: str, unused: Unused) -> Iterator[WrittenCell]:
    columns: dict[int, int] = {}
    names: list[str] = []  # of the columns before the moves
    others: dict[int, str] = {}  # the names of any other columns that are not for up cards
    for row in rows:
        if heading := up_columns(row):
            columns, names = heading, [*map(row.at, range(min(heading)))]
            others = {at: name for at, name in enumerate(row.cells) if at not in heading and name}
            others = {at: name for at, name in others.items() if at > len(names)}
            section = section_of(names) or section
        elif not columns:
            if sum(map(bool, map(preferences, row.cells))) >= len(UP_VALUES):
                raise ChartError("moves come before the up cards; put that row first", row.place)
            unused.add_text(row)
            section = section_of(row.cells) or section
        elif not _is_key(row):
            shift = _shift(row, columns)
            lead = row.cells[: min(columns) + shift]
            fields = [("", " ".join(lead))] if shift else [*zip(names, lead, strict=False)]
            label, kind = hand_in(fields, unused)
            moves = [(up, word) for at, up in columns.items() if (word := row.at(at + shift))]
            is_full = label and len(moves) == len(columns)
            if is_full or is_hand(label) or any(is_move(word) for _, word in moves):
                section = kind or section
                for at, word in enumerate(row.cells[len(lead) :], start=len(lead) - shift):
                    if word and at in others:
                        unused.add_column(others[at])
                    elif at not in columns and at - 1 in columns and is_move(word):
                        unused.add_column("")
                for up, word in dict.fromkeys(moves):
                    yield WrittenCell(row.place, label, section, up, word)
            else:
                unused.add_text(row)
                section = section_of(row.cells) or section


def _shift(row: ChartRow, columns: dict[int, int]) -> int:
    """Count the columns by which a row's moves are shifted, as when a comma cuts "A,7" in two."""
    shift = len(row.cells) - 1 - max(columns)
    label_end = row.at(min(columns) + shift - 1)
    fits = label_end and not preferences(label_end)
    return shift if fits and all(preferences(row.at(at + shift)) for at in columns) else 0


def _is_key(row: ChartRow) -> bool:
    """Tell whether a row is a legend, such as "Dh,Double or hit". Refuse a code it redefines."""
    match [cell for cell in row.cells if cell]:
        case [code, meaning] if preferences(code):
            refuse_redefinition(code, meaning, row)
            return True
    return False
