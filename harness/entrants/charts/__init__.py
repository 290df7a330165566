"""A strategy chart, as a spreadsheet saves it or a book prints it."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from zipfile import is_zipfile

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.text import some_of
from bj_bench.engine.textfile import read_text

from ..forms import CHART_HEADING
from ..kinds import Chart, Unplayable
from .rows import ChartError
from .sheet import Sheet
from .strategy import complete
from .tables import ChartTable, text_table
from .unused import Unused
from .workbook import workbook_tables

MAX_MB = 1
MAX_FILES = 20  # of a folder, that are tried
_FACES = "The chart's moves against 10, J, Q and K differ, and the ten's are played."
_INDICES = (
    "its column {} makes it a table of indices, and a chart cannot count cards; write a counting "
    "system as YAML, or a whole chart, with a first row such as " + CHART_HEADING
)


def is_chart(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".xlsx") and not path.is_dir()


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def is_chart_in_text(path: Path) -> bool:
    """Tell whether a .txt or .md file has a chart's heading, as most such files are no entry."""
    if path.suffix.lower() not in (".txt", ".md") or path.stem.lower().endswith(".py"):
        return False
    return any(table.has_a_heading for table in _tables_in(path, path.name))


def is_part_in_text(path: Path) -> bool:
    """Tell whether a .txt or .md file is named as a part of a chart, as "pairs.txt" is."""
    return bool(ChartTable(path.name, "", "", []).kind) and is_chart_in_text(path)


def load_chart(path: Path) -> Chart | Unplayable:
    return _load(_tables_in(path, ""), path)


def load_tables(folder: Path, files: list[Path]) -> Chart | Unplayable:
    """Read the one chart that lies in some files of a folder, whole or in parts."""
    names = {file: file.relative_to(folder).as_posix() for file in files[:MAX_FILES]}
    tables = [table for file, name in names.items() for table in _tables_in(file, name)]
    untried = [ChartTable(file.name, str(file), "", []) for file in files[MAX_FILES:]]
    return _load(tables + untried, folder if files[1:] else files[0])


def _tables_in(path: Path, name: str) -> list[ChartTable]:
    try:
        if path.is_symlink() or not path.is_file():  # its error message could quote a secret
            raise InputError(f"{path} is a link or a special file")
        if is_workbook(path) or (is_chart(path) and is_zipfile(path)):  # or one renamed to .csv
            return workbook_tables(path, name and f"{name} ")
        return [text_table(read_text(path, max_mb=MAX_MB, errors="replace"), name, str(path))]
    except ChartError as error:
        return [ChartTable(name, str(path), "", [], problem=error)]
    except (InputError, OSError) as error:
        return [ChartTable(name, str(path), "", [], problem=ChartError(str(error), ""))]


def _load(tables: list[ChartTable], path: Path) -> Chart | Unplayable:
    try:
        return _chart_among(tables)
    except ChartError as error:
        place = path if error.place is None else error.place
        return Unplayable(f"{place}: {error}" if place else str(error), _hash(tables))


def _chart_among(tables: list[ChartTable]) -> Chart:
    """Take the one whole chart, with any parts whose names say what they add, or else all parts."""
    if len(tables) == 1:
        return _chart(tables, [], [])
    wholes: dict[str, ChartTable] = {}  # exact copies count once
    for table in tables:
        with suppress(ChartError):
            _chart([table], [], [])
            wholes.setdefault(table.text, table)
    if len(wholes) > 1:
        names = some_of([each.name for each in wholes.values()])
        raise ChartError(f"it has more than one chart: {names}; keep only one")

    whole = [*wholes.values()]
    others = [each for each in tables if each.text not in wholes]
    parts = [each for each in others if each.kind or (each.has_a_heading and not whole)]
    parts = [each for each in parts if each.rows or each.problem]
    if not (whole or parts):
        parts = [next((each for each in tables if each.problem), tables[0])]
    try:
        return _chart(whole, parts, [each for each in others if each not in parts])
    except ChartError as error:
        if not whole:
            raise
        chart = _chart(whole, [], others)
        return replace(chart, note=f"{chart.note} Put together, they would be refused: {error}.")


def _chart(whole: list[ChartTable], parts: list[ChartTable], others: list[ChartTable]) -> Chart:
    """Read tables as one chart. If that fails, read the titles in their comments too."""
    try:
        return _read(whole, parts, others, comments=False)
    except ChartError:
        if not any(each.commented for each in whole + parts):
            raise
        with suppress(ChartError):
            return _read(whole, parts, others, comments=True)
        needs_them = any(
            each.place.lower().endswith(".md") or not each._replace(commented=None).has_a_heading
            for each in whole + parts
        )
        if not needs_them:
            raise
    return _read(whole, parts, others, comments=True)


def _read(
    whole: list[ChartTable], parts: list[ChartTable], others: list[ChartTable], *, comments: bool
) -> Chart:
    unused, tables = Unused(), whole + parts
    sections = ["hard"] * len(whole) + [each.kind or "hard" for each in parts]
    try:
        written = [
            cell
            for table, section in zip(tables, sections, strict=True)
            for cell in table.cells(unused, section, comments=comments)
        ]
        cells = complete(sheet := Sheet(written))
    except ChartError:
        if column := unused.count_column:
            raise ChartError(_INDICES.format(quoted(column))) from None
        raise
    notes = [_FACES] * sheet.faces_differ + unused.notes()
    notes += dict.fromkeys(note for each in tables for note in each.notes)
    if len(tables) > 1:
        notes.append(f"The chart is put together from {some_of([each.name for each in tables])}.")
    if others:
        notes.append(f"The chart takes nothing from {some_of([each.name for each in others])}.")
    mended = any(cell.is_from_a_split_column for cell in written)
    return Chart(cells, _hash(tables, mended), note=" ".join(notes) or None)


def _hash(tables: list[ChartTable], mended: bool = False) -> str:
    """Hash the text. The releases dropped a column of splits, so such a chart has a new hash."""
    texts = [f"{each.kind}:{each.text}" if tables[1:] else each.text for each in tables]
    return hashlib.sha256("\0".join(texts + ["splits"] * mended).encode()).hexdigest()
