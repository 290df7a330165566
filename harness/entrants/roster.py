"""A class list: the names to show, and who handed in nothing."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.textfile import read_text, separator_in

from ..core.absences import NO_ENTRY, OWNER_IN_DOUBT
from .entrant import Entrant
from .kinds import Player, Unplayable
from .names import ANONYMOUS, without_numbers

MAX_MB = 1
_HEADING = re.compile(r"^(?=.*\bid\b).*\bname\b.*", re.IGNORECASE | re.MULTILINE)
_MOST_WORDS = 10  # of a name
_LIKE_ALIAS = re.compile(
    r"alias|nick|pseudo|anonym|handle|(?:display|screen|public|code|team|player|bot).?name"
)
_NOTHING = Unplayable("nothing was handed in", "", code=NO_ENTRY)
_IN_DOUBT = Unplayable(
    "an entry has this name, but the roster does not settle whose it is; tell the organiser",
    "",
    code=OWNER_IN_DOUBT,
)


class Student(NamedTuple):
    id: str
    name: str
    alias: str


def read_roster(path: Path) -> tuple[list[Student], list[str]]:
    """Read a roster, and return its students and any warnings."""
    text = _text_of(path)
    line = _HEADING.search(text)  # titles may come first
    delimiter = separator_in(line[0] if line else text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    students: dict[str, Student] = {}
    try:
        rows = ([unicodedata.normalize("NFKC", e).strip().lower() for e in row] for row in reader)
        if not (heading := next((row for row in rows if {"id", "name"} <= {*row}), None)):
            raise InputError(f"{path}: add a row that names the columns id, name and perhaps alias")
        for row in filter(lambda row: "".join(row).strip(), reader):
            if "".join(row[len(heading) :]).strip():
                raise csv.Error("it has more cells than columns; put quotes around a name's comma")
            cells = dict(zip(heading, map(str.strip, row), strict=False))
            student = Student(*(cells.get(column, "") for column in Student._fields))
            if not (student.id and student.name):
                raise csv.Error("each student needs an id and a name")
            if students.setdefault(_plain_id(student.id), student) is not student:
                raise csv.Error(f"the id {quoted(student.id)} is repeated; give each their own")
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}") from None
    warnings = [
        f"{path}: the column {quoted(column)} is ignored, so the public site will show students' "
        "own names; if it holds their aliases, name it alias"
        for column in heading
        if "alias" not in heading and _is_like_alias(column)
    ]
    return list(students.values()), warnings


def _text_of(path: Path) -> str:
    try:
        return read_text(path, max_mb=MAX_MB)
    except InputError as error:
        if isinstance(error.__context__, UnicodeDecodeError):
            raise InputError(f'{error} (in Excel, as "CSV UTF-8")') from None
        raise


def _is_like_alias(column: str) -> bool:
    return bool(_LIKE_ALIAS.search(column) or get_close_matches(column, ["alias"], cutoff=0.75))


def named_by_roster(hand_ins: list[Entrant], path: Path) -> tuple[list[Entrant], list[str]]:
    """Return an entry for every student, and a warning for each entry that has no clear owner.

    If the roster has aliases, no real name is public: a student without an alias is anonymous.
    """
    roster, warnings = read_roster(path)
    (owners, doubts), entries = _owners(hand_ins, roster), []
    stand_in = ANONYMOUS if any(student.alias for student in roster) else None

    def entry_of(student: Student, source: str, player: Player) -> Entrant:
        entrant = Entrant(student.alias or student.name, source, player, student_id=student.id)
        return replace(entrant, public_name=student.alias or stand_in, student_name=student.name)

    for at, hand_in in enumerate(hand_ins):
        if student := owners.get(at):
            entries.append(entry_of(student, hand_in.source, hand_in.player))
        else:
            entries.append(replace(hand_in, public_name=stand_in))
            warnings.append(_why_unowned(hand_in, doubts[at], path))
    present, in_doubt = {*owners.values()}, set().union(*doubts.values())
    entries += [
        entry_of(each, str(path), _IN_DOUBT if each in in_doubt else _NOTHING)
        for each in roster
        if each not in present
    ]
    return entries, warnings


def _why_unowned(hand_in: Entrant, students: set[Student], path: Path) -> str:
    if not students:
        return f"{hand_in.source} matches no student in {path}, so it keeps its name"
    doubt = f"{len(students)} students" if len(students) > 1 else "a student"
    rival = "" if len(students) > 1 else ", as does another entry"
    remedy = (
        f"in the roster, change its student's id to {hand_in.student_id}"
        if hand_in.student_id
        else "name it by its student's id, and keep one entry for each student"
    )
    return f"{hand_in.source} matches {doubt} in {path}{rival}, so it keeps its name; {remedy}"


def _owners(
    hand_ins: list[Entrant], roster: list[Student]
) -> tuple[dict[int, Student], dict[int, set[Student]]]:
    """Match entries to students. Return the owners, and the candidates for unmatched entries.

    Both are keyed by the entry's index. A name outweighs an id, as Moodle's ids are its own.
    """
    by_id, by_name = defaultdict(set), defaultdict(set)
    for student in roster:
        by_id[_plain_id(student.id)].add(student)
        for spelling in _spellings(student.name):
            by_name[spelling].add(student)
    same_id = [by_id[_plain_id(each.student_id or each.name)] for each in hand_ins]
    same_name = [by_name["".join(_words(each.name))] for each in hand_ins]
    both = [ids & names for ids, names in zip(same_id, same_name, strict=True)]

    owners: dict[int, Student] = {}

    def unsettled(matches: list[set[Student]]) -> dict[int, set[Student]]:
        taken = {*owners.values()}
        return {at: students - taken for at, students in enumerate(matches) if at not in owners}

    for matches in (both, same_name, same_id):
        sole = {at: free.pop() for at, free in unsettled(matches).items() if len(free) == 1}
        claims = Counter(sole.values())
        owners |= {at: student for at, student in sole.items() if claims[student] == 1}
    either = [names or ids for ids, names in zip(same_id, same_name, strict=True)]
    return owners, unsettled(either)


def with_namesakes_apart(hand_ins: list[Entrant]) -> list[Entrant]:
    """Add their ids to the names of students who share a name, but not to their public names."""
    uses = Counter(each.name for each in hand_ins)
    entries = []
    for each in hand_ins:
        suffix = f" ({each.student_id})" if uses[each.name] > 1 and each.student_id else ""
        public_name = each.public_name or without_numbers(each.name)
        entries.append(replace(each, name=each.name + suffix, public_name=public_name))
    return entries


def _plain_id(text: str) -> str:
    """Strip from an id whatever a spreadsheet, or Moodle's grading sheet, may add or drop."""
    return text.lower().removeprefix("participant ").removesuffix(".0").lstrip("0")


def _spellings(name: str) -> set[str]:
    """Spell a name with its words in each rotation: Ana Pérez is `anaperez` or `perezana`."""
    words = _words(name)[:_MOST_WORDS]
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def _words(name: str) -> list[str]:
    spelled = unicodedata.normalize("NFKD", name.casefold())
    return "".join(char for char in spelled if char.isalnum() or char.isspace()).split()
