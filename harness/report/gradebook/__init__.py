"""A platform's own sheet, with the marks filled in."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.text import listed

from ...entrants.class_list import ClassList, Listed, read_class_list
from ..marks import Marked, mark_text
from .cells import with_cells
from .column import MarkColumn, as_number, mark_column
from .moodle_zip import recipients
from .rows import entries_by_row

GRADEBOOK, FEEDBACK_ZIP = "gradebook.csv", "feedback.zip"

_NO = {"no", "non", "não", "nein", "nee", "nej", "nei", "nie", "ne", "ez", "нет", "否", "いいえ"}


class Gradebook(NamedTuple):
    data: bytes
    zipped_pages: dict[str, Marked]  # by the name in Moodle's zip; empty for any other platform
    warnings: list[str]


def filled_gradebook(
    path: Path, column_name: str | None, entries: list[Marked], top_mark: float
) -> Gradebook:
    sheet = read_class_list(path)
    owners, doubts = entries_by_row(sheet, [each for each in entries if not each.is_built_in])
    column = mark_column(sheet, column_name)
    marks: dict[Listed, float] = {}
    kept, replaced = [], []
    for row, entry in owners.items():
        old = sheet.rows[row.row].cell(column.place)
        if entry.mark is None or as_number(old) == entry.mark:
            continue
        if _is_locked(sheet, row):
            kept.append(f"{row.name} (locked)")
        elif old and (as_number(old) is None or entry.score is None):  # excused, or marked by hand
            kept.append(f"{row.name} ({old})")
        else:
            marks[row] = entry.mark
            replaced += [f"{row.name} (was {old})"] if old else []
    if replaced:
        doubts.append(f"new marks replace those of {listed(replaced)}")
    if kept:
        doubts.append(f"the marks of {listed(kept)} are left as they were")
    doubts += _check_range(sheet, column, marks, top_mark)

    texts = {row.row: mark_text(e).replace(".", column.decimal_mark) for row, e in marks.items()}
    pages, unsure = recipients(owners) if sheet.platform == "moodle" else ({}, [])
    warnings = [f"{path}: {doubt}" for doubt in doubts] + [f"{FEEDBACK_ZIP}: {e}" for e in unsure]
    return Gradebook(with_cells(sheet, column.place, texts), pages, warnings)


def _is_locked(sheet: ClassList, row: Listed) -> bool:
    """Moodle says whether a grade can be changed after its maximum, or after its workflow state."""
    if (grade := sheet.columns.grade) is None:
        return False
    return any(cell.lower() in _NO for cell in sheet.rows[row.row].cells[grade + 2 : grade + 4])


def _check_range(
    sheet: ClassList, column: MarkColumn, marks: dict[Listed, float], top_mark: float
) -> Iterator[str]:
    """Refuse the marks that Moodle would drop without a word. Canvas takes any."""
    if column.maximum is None:
        return
    if outside := [
        f"{row.name} ({mark:g})" for row, mark in marks.items() if not 0 <= mark <= column.maximum
    ]:
        problem = f"its marks run from 0 to {column.maximum:g}, unlike {listed(outside)}"
        if sheet.platform == "moodle":
            raise InputError(f"{sheet.path}: {problem}; change the scale, or the maximum grade")
        yield problem
    elif top_mark < column.maximum:
        yield f"its marks are out of {column.maximum:g}, but the scale ends at {top_mark:g}"
