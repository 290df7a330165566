"""A strategy chart, as a spreadsheet saves it or a book prints it."""

import hashlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ..kinds import Chart, Unplayable
from .grid import grid_cells, up_columns
from .records import record_cells, record_columns
from .rows import ChartError, ChartRow, read_rows
from .sheet import Sheet, WrittenCell
from .sideways import holds_hands, sideways_cells
from .strategy import complete

MAX_MB = 1
_FACES = "The chart's moves against 10, J, Q and K differ, and the ten's are played."


def is_chart(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv") and not path.is_dir()


def load_chart(path: Path) -> Chart | Unplayable:
    text = ""
    try:
        if path.is_symlink() or not path.is_file():  # its error message could quote a secret
            raise InputError(f"{path} is a link or a special file")
        text = read_text(path, max_mb=MAX_MB, errors="replace")
        sheet = Sheet(_written_cells(read_rows(text)))
        return Chart(complete(sheet), _hash(text), note=_FACES if sheet.faces_differ else None)
    except ChartError as error:
        place = f"{path}, line {error.line}" if error.line else path
        return Unplayable(f"{place}: {error}", _hash(text))
    except (InputError, OSError) as error:
        return Unplayable(str(error), _hash(text))


def _written_cells(rows: list[ChartRow]) -> Iterator[WrittenCell]:
    """Tell the chart's layout from its first heading, and read its cells."""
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


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
