"""Fitting a table to a terminal. No figure is ever cropped."""

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from bj_bench.engine.text import printable

from ...report.columns import Column

_NARROWEST_NAME = 12
_GAP = 2


def fitted(columns: list[Column], width: int) -> Table | Text:
    """The table; failing that, its main columns; failing that, a list."""
    columns = [_printable(column) if column.is_name else column for column in columns]
    (names,) = (column for column in columns if column.is_name)
    for shown in (columns, [column for column in columns if not column.is_minor]):
        room = width - sum(_width(column) + _GAP for column in shown if column is not names)
        if room >= min(_NARROWEST_NAME, _width(names)):
            return _table(shown, room)
    return _list(names, [column for column in columns if column is not names])


def _printable(column: Column) -> Column:
    cells = list(map(printable, column.cells))
    return column._replace(heading=printable(column.heading), cells=cells)


def _width(column: Column) -> int:
    return max(map(cell_len, [*column.heading.split("\n"), *column.cells]))


def _table(columns: list[Column], room_for_names: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        if column.is_name:
            table.add_column(Text(column.heading), overflow="fold", max_width=room_for_names)
        else:
            style = "bold" if column.is_ranked else ""
            table.add_column(column.heading, justify="right", no_wrap=True, style=style)
    for row in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(Text, row))
    return table


def _list(names: Column, figures: list[Column]) -> Text:
    lines = [Text(names.heading, style="bold")]
    for row, name in enumerate(names.cells):
        lines.append(Text(f"  {name}"))
        lines += [Text(f"    {each.describe(row)}") for each in figures]
    return Text("\n").join(lines)
