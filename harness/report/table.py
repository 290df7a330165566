"""A table of figures as text, which every format can show."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple


class Column(NamedTuple):
    heading: str  # a line break marks where it may be folded
    cells: list[str]
    is_name: bool = False  # its cells are other people's text, and name the rows
    is_minor: bool = False  # a brief report leaves it out
    is_beneath: bool = False  # it qualifies the column before it, as an interval does
    role: str = ""  # for a format that styles it: "rank", "ranked", "versus" and so on
    asides: Sequence[str] = ()  # for each name, the real names behind it, which may be empty

    @property
    def is_ranked(self) -> bool:
        return self.role == "ranked"

    @property
    def texts(self) -> list[str]:
        """The cells, each with any aside in brackets."""
        pairs = zip_longest(self.cells, self.asides)
        return [f"{cell} ({aside})" if aside else cell for cell, aside in pairs]

    @property
    def title(self) -> str:
        return self.heading.replace("\n", " ")


TextTable = list[Column]  # empty if there is nothing to show


def names_of(table: TextTable) -> list[str]:
    return next(column.cells for column in table if column.is_name)


def figures_of(table: TextTable) -> TextTable:
    return [column for column in table if not column.is_name]


def aligned(table: TextTable, names: list[str]) -> TextTable:
    """Return a table's figures with a row for each of these names, blank where it has none."""
    if not table:
        return []
    rows = {name: row for row, name in enumerate(names_of(table))}
    return [
        column._replace(cells=[column.cells[rows[name]] if name in rows else "" for name in names])
        for column in figures_of(table)
    ]
