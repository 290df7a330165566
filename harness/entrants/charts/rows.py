"""A chart's text, as rows of tidy cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from bj_bench.engine.textfile import separator_in

MAX_ROWS, MAX_COLUMNS = 2000, 200  # empty rows and columns do not count
TOO_LARGE = f"past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS} columns; keep only the chart"

_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")
_RULING = "-=:+_ "  # what a line drawn across a table is made of
_BOX_DRAWING = re.compile("([\u2502\u2503\u2551])|[\u2500-\u257f]")  # upright lines first
_MARKDOWN = re.compile(r"\*\*|__|`")


class ChartError(Exception):
    """What is wrong with a chart, and where if one file or line is to blame."""

    def __init__(self, problem: str, place: str | None = None) -> None:
        super().__init__(problem)
        self.place = place


class ChartRow(NamedTuple):
    place: str  # such as "chart.csv, line 3"
    cells: list[str]  # in lower case, with single spaces; the last is not empty

    @classmethod
    def trimmed(cls, place: str, cells: list[str]) -> "ChartRow":
        width = max((at + 1 for at, cell in enumerate(cells) if cell), default=0)
        return cls(place, cells[:width])

    def at(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""


def read_rows(lines: list[str], file: str) -> list[ChartRow]:
    """Split a chart's lines into rows of tidy cells."""
    lines = [_BOX_DRAWING.sub(lambda mark: "|" if mark[1] else "-", line) for line in lines]
    if _is_rare(separator := separator_in("".join(lines), ",;\t|"), lines):
        separator, lines = " ", [" ".join(line.split()) for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        return [*tidy_rows((f"{file}, line {reader.line_num}", cells) for cells in reader)]
    except csv.Error as error:
        raise ChartError(str(error), f"{file}, line {reader.line_num}") from None


def tidy_rows(rows: Iterable[tuple[str, list[str]]]) -> Iterator[ChartRow]:
    """Tidy each place's cells, and leave out blank rows and ruled lines."""
    filled = (row for row in rows if "".join(row[1]).strip().strip(_RULING))
    for count, (place, cells) in enumerate(filled):
        if count == MAX_ROWS or "".join(cells[MAX_COLUMNS:]).strip():
            raise ChartError(TOO_LARGE, place)
        yield ChartRow.trimmed(place, [*map(tidy, cells[:MAX_COLUMNS])])


def tidy(cell: str) -> str:
    cell = _MARKDOWN.sub("", normalize("NFKC", cell).lower().replace("\u200b", ""))
    cell = " ".join(cell.split()).strip("'\u2018\u2019\u201c\u201d")
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(cell)) else cell


def _is_rare(mark: str, lines: list[str]) -> bool:
    """Tell whether a mark is too rare to separate cells, and belongs to hands such as "A,7"."""
    counts = sorted(line.count(mark) for line in lines if line.strip()) or [0]
    most, usual = counts[-1], counts[len(counts) // 2]
    return most < 5 and usual < 2
