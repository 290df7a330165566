"""Finding the column of a gradebook that takes the marks."""

import re
from typing import NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.text import listed

from ...entrants.class_list import CANVAS_ASSIGNMENT, POINTS_POSSIBLE, ClassList

_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_TOTAL_SCORE, _MAX_POINTS = "total score", "max points"  # Gradescope's columns


class MarkColumn(NamedTuple):
    place: int
    title: str
    maximum: float | None
    decimal_mark: str


def mark_column(sheet: ClassList, name: str | None) -> MarkColumn:
    if name is None and sheet.platform == "gradescope" and _TOTAL_SCORE in sheet.titles:
        name = _TOTAL_SCORE
    choices = _choices(sheet)
    fitting = [at for at in choices if name is None or _is_called(sheet.heading[at], name)]
    if len(fitting) != 1 or (name is None and sheet.platform not in ("moodle", "canvas")):
        raise InputError(f"{sheet.path}: {_why_none(sheet, name, fitting or choices)}")
    (place,) = fitting
    title, maximum = sheet.heading[place], _maximum(sheet, place)
    cells = [sheet.rows[student.row].cell(place) for student in sheet.students]
    if "\n" in maximum:
        raise InputError(
            f"{sheet.path}: this assignment is graded on a scale of words; in its settings, "
            "choose the grade type Point, and download the worksheet again"
        )
    if set(cells) == {"N/A"}:
        raise InputError(
            f"{sheet.path}: Canvas takes no marks for {quoted(title)}, which is anonymous or "
            "assigned to nobody; post its grades or assign it, and export the gradebook again"
        )
    numbers = "".join(filter(_NUMBER.fullmatch, [maximum, *cells]))
    return MarkColumn(place, title, as_number(maximum) or None, "," if "," in numbers else ".")


def as_number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def _choices(sheet: ClassList) -> list[int]:
    """List the columns that could take marks. Canvas's totals have words for a maximum."""
    columns = sheet.columns
    if columns.grade is not None:
        return [columns.grade]
    taken = {columns.id, columns.group, *columns.names, *columns.other_ids}
    free = [at for at, title in enumerate(sheet.titles) if at not in taken and title != "alias"]
    if sheet.platform != "canvas":
        return free
    return [
        at
        for at in free
        if _NUMBER.fullmatch(_maximum(sheet, at))
        or (CANVAS_ASSIGNMENT.fullmatch(sheet.heading[at]) and not _maximum(sheet, at))
    ]


def _is_called(title: str, name: str) -> bool:
    """Canvas puts an assignment's id after its title, and a name may leave that out."""
    assignment = CANVAS_ASSIGNMENT.fullmatch(title)
    titles = [title, assignment[1]] if assignment else [title]
    return name.strip().casefold() in map(str.casefold, titles)


def _maximum(sheet: ClassList, place: int) -> str:
    is_gradescopes = sheet.titles[place : place + 2] == [_TOTAL_SCORE, _MAX_POINTS]
    if place == sheet.columns.grade or is_gradescopes:
        cells = {sheet.rows[student.row].cell(place + 1) for student in sheet.students}
        return cells.pop() if len(cells) == 1 else ""
    return next((row.cell(place) for row in sheet.rows if row.cell(0) == POINTS_POSSIBLE), "")


def _why_none(sheet: ClassList, name: str | None, choices: list[int]) -> str:
    if not choices:
        return "has no column for marks; create the assignment, and export the sheet again"
    problem = "the marks need a column" if name is None else f"no one column is {quoted(name)}"
    titles = listed([quoted(sheet.heading[at], limit=80) for at in choices])
    return f"{problem}; choose with --column from {titles}"
