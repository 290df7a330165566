"""Telling a chart's layout from its first heading."""

from collections.abc import Iterator
from itertools import pairwise

from .grid import grid_cells, up_columns
from .records import record_cells, record_columns
from .rows import ChartError, ChartRow
from .sheet import WrittenCell
from .sideways import holds_hands, sideways_cells


def written_cells(rows: list[ChartRow]) -> Iterator[WrittenCell]:
    for number, (row, following) in enumerate(pairwise([*rows, ChartRow(0, [])]), start=1):
        if holds_hands(row):
            return sideways_cells(rows)
        if up_columns(row):
            return grid_cells(rows)
        if columns := record_columns(row, following):
            return record_cells(columns, rows[number:])
    raise ChartError(
        "no row holds the up cards; add a first row that names the columns in their order, such as "
        "'hand,2,3,4,5,6,7,8,9,10,A' (or 'hand,up,move', for a row for each cell), and begin each "
        "row with its hand"
    )
