"""A chart's text, as rows of tidy cells."""

import csv
import re
from typing import NamedTuple

from bj_bench.engine.textfile import separator_in

MAX_ROWS, MAX_COLUMNS = 2000, 200  # empty rows and columns do not count

_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")
_RULING = "-=:+_ "  # what a line drawn across a table is made of


class ChartError(Exception):
    """What is wrong with a chart, and on which line if one is to blame."""

    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem)
        self.line = line


class ChartRow(NamedTuple):
    line: int
    cells: list[str]  # in lower case, with single spaces; the last is not empty

    @classmethod
    def trimmed(cls, line: int, cells: list[str]) -> "ChartRow":
        width = max((at + 1 for at, cell in enumerate(cells) if cell), default=0)
        return cls(line, cells[:width])

    def at(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""


def read_rows(text: str) -> list[ChartRow]:
    """Split a chart into rows of tidy cells, leaving out blank rows, comments and ruled lines."""
    lines = ["" if line.lstrip().startswith("#") else line for line in text.split("\n")]
    if _is_rare(separator := separator_in("".join(lines), ",;\t|"), lines):
        separator, lines = " ", [" ".join(line.split()) for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[ChartRow] = []
    try:
        for cells in (cells for cells in reader if "".join(cells).strip().strip(_RULING)):
            if len(rows) == MAX_ROWS or "".join(cells[MAX_COLUMNS:]).strip():
                limit = f"{MAX_ROWS:,} rows or {MAX_COLUMNS} columns"
                raise csv.Error(f"past the limit of {limit}; keep only the chart in this file")
            rows.append(ChartRow.trimmed(reader.line_num, [*map(_tidy, cells[:MAX_COLUMNS])]))
    except csv.Error as error:
        raise ChartError(str(error), reader.line_num) from None
    return rows


def _is_rare(mark: str, lines: list[str]) -> bool:
    """Tell whether a mark is too rare to separate cells, and belongs to hands such as "A,7"."""
    counts = sorted(line.count(mark) for line in lines if line.strip()) or [0]
    most, usual = counts[-1], counts[len(counts) // 2]
    return most < 5 and usual < 2


def _tidy(cell: str) -> str:
    cell = " ".join(cell.lower().replace("\u200b", "").split()).strip("'\u2018\u2019\u201c\u201d")
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(cell)) else cell
