"""One file, or one sheet of a workbook. It may hold a whole chart, a part of one, or none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..forms import CHART_HEADING
from .grid import grid_cells, up_columns
from .labels import KIND_WORDS
from .records import record_cells, record_columns
from .rows import ChartError, ChartRow, read_rows
from .sheet import WrittenCell
from .sideways import holds_hands, sideways_cells
from .unused import Unused
from .words import is_move

_KIND = re.compile(r"hard|soft|pair|split|surrender")
_NO_HEADING = (
    "no row holds the up cards; add a first row that names the columns in their order, such as "
    f"{CHART_HEADING} (or 'hand,up,move', for a row for each cell), and begin each row "
    "with its hand"
)


class ChartTable(NamedTuple):
    name: str  # within its folder or workbook
    place: str  # for messages
    text: str  # that is hashed
    rows: list[ChartRow]
    commented: list[ChartRow] | None = None  # the rows, with titles and headings that follow a "#"
    notes: tuple[str, ...] = ()
    problem: ChartError | None = None  # why it could not be read

    @property
    def kind(self) -> str | None:
        """The kind of hand that its name announces, as "soft_totals.csv" does."""
        kinds = {KIND_WORDS[word] for word in _KIND.findall(self.name.rpartition("/")[2].lower())}
        return kinds.pop() if len(kinds) == 1 else None

    @property
    def has_a_heading(self) -> bool:
        return any(_layout(rows, "hard", Unused()) for rows in (self.rows, self.commented or []))

    def cells(self, unused: Unused, section: str, *, comments: bool) -> list[WrittenCell]:
        """Read the cells. A bare number is a hand of the kind `section`, until a title says not."""
        if self.problem:
            raise self.problem
        rows = self.commented if comments and self.commented else self.rows
        if not (cells := _layout(rows, section, unused)):
            raise ChartError(_NO_HEADING, self.place)
        return [*cells]


def text_table(text: str, name: str, place: str) -> ChartTable:
    if re.match(r'\s*[\[{]\s*["\[{]', text):
        problem = f"it is JSON; save a chart as CSV, with a first row such as {CHART_HEADING}"
        return ChartTable(name, place, text, [], problem=ChartError(problem, place))
    lines = text.split("\n")
    comments = {at for at, line in enumerate(lines) if line.lstrip().startswith("#")}
    try:
        rows = read_rows(["" if at in comments else line for at, line in enumerate(lines)], place)
    except ChartError as error:
        return ChartTable(name, place, text, [], problem=error)
    with suppress(ChartError):
        if comments:
            places = {f"{place}, line {at + 1}" for at in comments}
            every = read_rows([re.sub(r"^\s*#+ *", "", line) for line in lines], place)
            kept = [row for row in every if row.place not in places or _is_title(row)]
            return ChartTable(name, place, text, rows, kept)
    return ChartTable(name, place, text, rows)


def _is_title(row: ChartRow) -> bool:
    """Tell a title or a heading from a row of moves that has been commented out."""
    return bool(up_columns(row)) or not any(map(is_move, row.cells[1:]))


def _layout(rows: list[ChartRow], section: str, unused: Unused) -> Iterator[WrittenCell] | None:
    """Tell the layout from the first heading, and return a reader of the cells."""
    for number, row in enumerate(rows, start=1):
        if holds_hands(row):
            return sideways_cells(rows, section, unused)
        if up_columns(row):
            return grid_cells(rows, section, unused)
        if columns := record_columns(row, rows[number:]):
            for title in rows[: number - 1]:
                unused.add_text(title)
            return record_cells(columns, rows[number:], section, unused)
    return None
