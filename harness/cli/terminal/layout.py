"""Fitting a table to a terminal. No figure is ever cropped."""

from collections.abc import Iterator

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bj_bench.engine.text import printable

from ...report.table import Column, TextTable
from .checklist import print_trimmed

_NARROWEST_NAME = 12
_GAP = 2


def print_table(console: Console, table: TextTable) -> None:
    """Print a table and a blank line. A table that is too wide is printed in several parts."""
    table = [each._replace(cells=[*map(printable, each.texts)], asides=()) for each in table]
    for part in _parts(table, console.width):
        print_trimmed(console, _laid_out(part, console.width))
        console.print()


def _parts(table: TextTable, width: int) -> Iterator[TextTable]:
    (names,) = (column for column in table if column.is_name)
    part = table[: table.index(names) + 2]
    for column in table[len(part) :]:
        if _room_for_names([*part, column], width) < min(_NARROWEST_NAME, _width(names)):
            yield part
            part = [names]
        part.append(column)
    yield part


def _width(column: Column) -> int:
    return max(map(cell_len, [*column.heading.split("\n"), *column.cells]))


def _room_for_names(table: TextTable, width: int) -> int:
    return width - sum(_width(column) + _GAP for column in table if not column.is_name)


def _laid_out(table: TextTable, width: int) -> Table:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in table:
        heading = Text(column.heading)
        if column.is_name:
            grid.add_column(heading, overflow="fold", max_width=_room_for_names(table, width))
        else:
            style = "bold" if column.is_ranked else ""
            grid.add_column(heading, justify="right", no_wrap=True, style=style)
    for row in zip(*(column.cells for column in table), strict=True):
        grid.add_row(*map(Text, row))
    return grid
