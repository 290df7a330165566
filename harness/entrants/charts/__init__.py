"""A strategy chart, as a spreadsheet saves it or a book prints it."""

import hashlib
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ..kinds import Chart, Unplayable
from .layouts import written_cells
from .rows import ChartError, read_rows
from .sheet import Sheet
from .strategy import as_array, complete, note_on

__all__ = ["is_chart", "load_chart"]

MAX_MB = 1


def is_chart(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv") and not path.is_dir()


def load_chart(path: Path) -> Chart | Unplayable:
    text = ""
    try:
        if path.is_symlink() or not path.is_file():  # its error message could quote a secret
            raise InputError(f"{path} is a link or a special file")
        text = read_text(path, max_mb=MAX_MB, errors="replace")
        sheet = Sheet(written_cells(read_rows(text)))
        cells = complete(sheet)
        return Chart(as_array(cells), _hash(text), cells, note=note_on(cells, sheet.faces_differ))
    except ChartError as error:
        place = f"{path}, line {error.line}" if error.line else path
        return Unplayable(f"{place}: {error}", _hash(text))
    except (InputError, OSError) as error:
        return Unplayable(str(error), _hash(text))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
