"""Reading a class list: a plain roster, or a sheet as Moodle, Canvas or Gradescope exports it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.textfile import read_text

from .people import plain_id

MAX_MB = 10
POINTS_POSSIBLE = "Points Possible"  # the name in Canvas's row of maximum marks
CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)", re.DOTALL)  # its title, and then its id

Platform = Literal["plain", "moodle", "canvas", "gradescope"]

# The titles of the columns of ids, of names, and of any other ids.
_FORMS: list[tuple[Platform, str, list[str], list[str]]] = [
    ("plain", "id", ["name"], []),
    ("canvas", "id", ["student"], ["sis user id", "sis login id"]),
    ("canvas", "id", ["lastname", "firstname"], ["sis user id", "sis login id"]),
    ("canvas", "canvas_user_id", ["name"], ["user_id", "login_id"]),  # its list of groups
    ("gradescope", "sid", ["last name", "first name"], ["email"]),
    ("gradescope", "sid", ["name"], ["email"]),
]
_LIKE_ALIAS = re.compile(
    r"alias|nick|pseudo|anonym|handle|(?:display|screen|public|code|team|player|bot).?name"
)
# Moodle translates its whole worksheet, so most columns are known by their places and contents.
_PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")
_MAXIMUM = re.compile(r"\d+([.,]\d+)?|.+\n.+", re.DOTALL)  # a number, or a scale's words
_NAME = re.compile("name|nom|naam|namn")
_STATUS = re.compile(r"e?sta[tdn].{0,3}|статус|状态|狀態|ステータス|상태|durum|tila")
_GROUP = re.compile(
    r"gr(ou|u|oe)pp?[aeo]?|skupina|csoport|ryhmä|taldea|nhóm|ομάδα|группа|[群小][组組]|グループ"
)
_IN_NO_GROUP = re.compile(r"(\S+ ){4,}\S+\.|.+。")  # a sentence that says why
_TEST_STUDENT = ("Student, Test", "Test Student")  # Canvas's stand-in for a teacher's preview


class Listed(NamedTuple):
    """A student in a class list."""

    id: str  # as the platform's export of entries has it
    name: str  # or else "Participant 12", if Moodle hides the names
    alias: str
    group: str
    other_ids: tuple[str, ...]  # such as a student number and an e-mail address
    row: int


class Row(NamedTuple):
    cells: list[str]
    line: int  # the last one that it takes up, from 1

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column]


class Columns(NamedTuple):
    """Which platform wrote a sheet, and the place of each column that has a meaning."""

    platform: Platform
    id: int
    names: list[int]  # one, or else the family name and the given name; none if they are hidden
    other_ids: list[int]
    group: int | None
    grade: int | None = None  # only Moodle's worksheet is for a single assignment


@dataclass(frozen=True)
class ClassList:
    path: Path
    separator: str
    rows: list[Row]  # all of the file's
    top: int  # the heading's row
    columns: Columns

    @property
    def platform(self) -> Platform:
        return self.columns.platform

    @property
    def heading(self) -> list[str]:
        return self.rows[self.top].cells

    @cached_property
    def titles(self) -> list[str]:
        return _titles(self.rows[self.top])

    @property
    def warnings(self) -> list[str]:
        return [
            f"{self.path}: the column {quoted(title)} is ignored, so the public site will show "
            "students' own names; if it holds their aliases, name it alias"
            for title in self.titles
            if "alias" not in self.titles and _is_like_alias(title)
        ]

    @cached_property
    def students(self) -> list[Listed]:
        found: dict[str, Listed] = {}
        for at in filter(self._is_a_student, range(self.top + 1, len(self.rows))):
            student, row = self._student(at), self.rows[at]
            if any(row.cells[len(self.heading) :]):
                problem = "it has more cells than columns; put quotes around a name's comma"
            elif not (student.id and student.name):
                problem = "each student needs an id and a name"
            elif "\n" in student.name and self.separator in student.name:
                problem = f"the name {quoted(student.name)} runs on; close its quotation mark"
            elif found.setdefault(plain_id(student.id), student) is not student:
                problem = f"the id {quoted(student.id)} is repeated; give each their own"
            else:
                continue
            raise InputError(f"{self.path}, line {row.line}: {problem}")
        return list(found.values())

    def _is_a_student(self, at: int) -> bool:
        row = self.rows[at]
        if self.platform == "gradescope" and self._cell(row, "role").lower() not in ("", "student"):
            return False
        if self.platform != "canvas":
            return any(row.cells)
        if self._name(row) in _TEST_STUDENT and not self._cell(row, "sis user id"):
            return False
        return bool(row.cell(self.columns.id)) or self._name(row) not in ("", POINTS_POSSIBLE)

    def _student(self, at: int) -> Listed:
        row, columns = self.rows[at], self.columns
        id_, name, group = row.cell(columns.id), self._name(row), row.cell(columns.group)
        others = tuple(filter(None, map(row.cell, columns.other_ids)))
        if self.platform == "gradescope" and not id_ and others:
            id_ = others[0]
        if self.platform == "moodle" and (participant := _PARTICIPANT.fullmatch(id_)):
            unveiled = re.fullmatch(rf"\D+{participant[2]} \((.+)\)", name)
            id_, name = participant[2], unveiled[1] if unveiled else name or id_
            group = "" if _IN_NO_GROUP.fullmatch(group) else group
        return Listed(id_, name, self._cell(row, "alias"), group, others, at)

    def _name(self, row: Row) -> str:
        parts = [part for part in map(row.cell, self.columns.names) if part]
        return " ".join(reversed(parts)) if self.platform == "gradescope" else ", ".join(parts)

    def _cell(self, row: Row, title: str) -> str:
        return row.cell(_place(self.titles, title))


def read_class_list(path: Path) -> ClassList:
    if found := _class_list(path, _text_of(path)):
        return found
    raise InputError(
        f"{path}: add a row that names the columns id, name and perhaps alias and group, or give "
        "Moodle's grading worksheet or Canvas's gradebook as it was exported"
    )


def is_class_list(path: Path) -> bool:
    """Tell whether a file is a class list, even one that has mistakes."""
    with suppress(InputError):
        return bool(_class_list(path, read_text(path, max_mb=MAX_MB, errors="replace")))
    return False


def _class_list(path: Path, text: str) -> ClassList | None:
    for separator in ",;\t":
        rows = _rows(text, separator)
        for top, columns in _headings(rows):
            return ClassList(path, separator, rows, top, columns)
    return None


def _text_of(path: Path) -> str:
    try:
        return read_text(path, max_mb=MAX_MB)
    except InputError as error:
        if isinstance(error.__context__, UnicodeDecodeError):
            raise InputError(f'{error} (in Excel, as "CSV UTF-8")') from None
        raise


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    usual_limit = csv.field_size_limit(len(text))  # Moodle puts a student's whole essay in a cell
    try:
        return [Row([cell.strip() for cell in cells], reader.line_num) for cells in reader]
    finally:
        csv.field_size_limit(usual_limit)


def _headings(rows: list[Row]) -> Iterator[tuple[int, Columns]]:
    """Yield each row that could be the heading. Titles may come before it."""
    for at, row in enumerate(rows):
        if columns := _named_columns(_titles(row)):
            yield at, columns
    filled = [at for at, row in enumerate(rows) if any(row.cells[1:])]
    if filled and (columns := _moodle_columns(*(rows[at] for at in filled))):
        yield filled[0], columns


def _named_columns(titles: list[str]) -> Columns | None:
    def places(*names: str) -> list[int]:
        return [at for name in names if (at := _place(titles, name)) is not None]

    for platform, id_, names, others in _FORMS:
        if {id_, *names} <= {*titles}:
            group = next(iter(places("group", "group_name")), None)
            return Columns(platform, places(id_)[0], places(*names), places(*others), group)
    return None


def _moodle_columns(heading: Row, *rows: Row) -> Columns | None:
    """Find the columns of Moodle's worksheet, in any language.

    They are the participant, the name and details unless these are hidden, the status, perhaps
    the group, the grade, and then its maximum, which is the same for everybody.
    """
    titles = _titles(heading)
    if not rows or not all(_PARTICIPANT.fullmatch(row.cell(0)) for row in rows):
        return None
    values = [{row.cell(at) for row in rows} for at in range(len(titles))]
    before_a_maximum = [
        at - 1
        for at in range(3, len(titles))
        if len(values[at]) == 1 and _MAXIMUM.fullmatch(rows[0].cell(at))
        if titles[at + 2 :] or "" in values[at - 1]  # feedback comes last, and may be a number too
    ]
    if titles[0] == "identifier":
        grade = _place(titles, "grade")
    elif before_a_maximum:
        grade = before_a_maximum[-1]
    else:
        return None
    groups = [at for at, title in enumerate(titles) if _GROUP.fullmatch(title)]
    hides_names = _STATUS.fullmatch(titles[1]) or (grade == 2 and not _NAME.search(titles[1]))
    emails = [at for at in range(2, grade or len(titles)) if all("@" in e for e in values[at])]
    others = emails + [at for at, title in enumerate(titles) if title in ("id number", "username")]
    group = groups[-1] if groups else None
    return Columns("moodle", 0, [] if hides_names else [1], others, group, grade)


def _titles(row: Row) -> list[str]:
    return [unicodedata.normalize("NFKC", cell).strip().lower() for cell in row.cells]


def _place(titles: list[str], title: str) -> int | None:
    """Find the last column with a title, which is the one that an organiser added."""
    return max((at for at, each in enumerate(titles) if each == title), default=None)


def _is_like_alias(title: str) -> bool:
    if CANVAS_ASSIGNMENT.fullmatch(title):
        return False
    return bool(_LIKE_ALIAS.search(title) or get_close_matches(title, ["alias"], cutoff=0.75))
