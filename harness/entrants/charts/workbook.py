"""The sheets of an Excel workbook, as tables. openpyxl reads them, and no formula is worked out."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from bj_bench.engine.errors import quoted

from .labels import is_hand
from .rows import MAX_COLUMNS, MAX_ROWS, TOO_LARGE, ChartError, tidy, tidy_rows
from .tables import ChartTable
from .words import is_move

MAX_WORKBOOK_MB = 4  # once unpacked
MAX_SHEETS = 20
_MOST_CELLS = MAX_ROWS * MAX_COLUMNS  # of a sheet, empty ones included


def workbook_tables(path: Path, name: str) -> list[ChartTable]:
    """Read each sheet that has anything in it. `name` goes before the sheets' own."""
    from openpyxl import load_workbook  # slow to import

    try:
        data = _within_limits(path)
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(data, read_only=True, data_only=True, keep_links=False)) as saved,
            closing(load_workbook(data, read_only=True, keep_links=False)) as typed,
        ):
            if len(saved.worksheets) > MAX_SHEETS:
                raise ChartError(f"it has over {MAX_SHEETS} sheets; keep only the chart's")
            sheets = zip(saved.worksheets, typed.worksheets, strict=True)
            tables = [_table(*each, path, name) for each in sheets]
    except ChartError as error:
        raise ChartError(str(error), str(path)) from None
    except Exception:  # openpyxl lets every kind of error through from a damaged file
        problem = "it is damaged, has a password or is no Excel workbook; save it again, or as CSV"
        raise ChartError(problem, str(path)) from None
    return [each for each in tables if each.text != "[]"] or tables[:1]


def _within_limits(path: Path) -> BytesIO:
    most = MAX_WORKBOOK_MB * 2**20
    too_large = ChartError(f"it unpacks to over {MAX_WORKBOOK_MB} MB; keep only the chart in it")
    if path.stat().st_size > most:
        raise too_large
    with ZipFile(data := BytesIO(path.read_bytes())) as archive:
        if sum(member.file_size for member in archive.infolist()) > most:
            raise too_large
        for member in archive.infolist():
            # Other compressions, and XML's entities, can grow far beyond the size that is stated.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError
            with archive.open(member) as file:
                if b"<!ENTITY" in file.read(most).replace(b"\0", b""):
                    raise ValueError
    return data


def _table(saved: Any, typed: Any, path: Path, book: str) -> ChartTable:
    name, place = f"{book}{quoted(saved.title)}", f"{path}, sheet {quoted(saved.title)}"
    if saved.sheet_state != "visible":
        return ChartTable(f"the hidden sheet {name}", place, "", [])
    dates: list[str] = []
    try:
        grid = dict(_rows(saved, typed, place, dates))
        _fill_merged_moves(grid, saved)
        rows = [*tidy_rows((f"{place}, row {number}", cells) for number, cells in grid.items())]
    except ChartError as error:
        return ChartTable(name, place, "", [], problem=error)
    notes = [
        f"Excel turned hands into dates, which are read back, as {quoted(each)}." for each in dates
    ]
    return ChartTable(name, place, repr([row.cells for row in rows]), rows, notes=tuple(notes[:1]))


def _rows(saved: Any, typed: Any, place: str, dates: list[str]) -> Iterator[tuple[int, list[str]]]:
    saved.reset_dimensions()  # some programs state them wrongly
    typed.reset_dimensions()
    size = 0
    for number, (values, formulas) in enumerate(zip(saved.rows, typed.rows, strict=True), start=1):
        if (size := size + len(values) + 1) > _MOST_CELLS:
            raise ChartError(TOO_LARGE, place)
        cells = []
        is_in_a_table = sum(each.value is not None for each in values) > 2  # and is no title
        for value, formula in zip(values, formulas, strict=True):
            if formula.data_type == "f" and value.value is None and value.data_type == "n":
                problem = f"the formula in {formula.coordinate} has no saved value"
                raise ChartError(f"{problem}; open the file in Excel, and save it", place)
            cells.append("" if value.value is None else str(value.value))
            if isinstance(value.value, date) and is_in_a_table:
                cells[-1] = _as_typed(value.value, value.number_format)
                dates.append(cells[-1])
        if any(cells):
            yield number, cells


def _as_typed(day: date, number_format: str) -> str:
    """Recover "4-8" from 8 April or from 4 August, and "9-16" from September 2016."""
    other = day.day if "d" in number_format.lower() else day.year % 100
    return f"{min(day.month, other)}-{max(day.month, other)}"


def _fill_merged_moves(grid: dict[int, list[str]], sheet: Any) -> None:
    """Write a move that is merged across several cells into each of them."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as xml:  # a read-only sheet does not list its merged cells
        ranges = [e.attrib["ref"] for _, e in iterparse(xml) if e.tag.endswith("}mergeCell")]
    size = 0
    for left, top, right, bottom in ([each or 1 for each in range_boundaries(r)] for r in ranges):
        *before, move = map(tidy, grid.get(top, [])[: min(left, MAX_COLUMNS)] or [""])
        if len(before) == left - 1 and is_move(move) and any(map(is_hand, before)):
            if (size := size + right * (bottom - top + 1)) > _MOST_CELLS:
                raise ChartError(TOO_LARGE)
            for cells in filter(None, map(grid.get, range(top, bottom + 1))):
                cells += [""] * (right - len(cells))
                cells[left - 1 : right] = [move] * (right - left + 1)
