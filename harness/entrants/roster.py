"""A class list: the names to show, and who handed in nothing."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.textfile import read_text

from .exports import HandIn
from .kinds import Player, Unplayable
from .names import ANONYMOUS, without_numbers

MAX_MB = 1
_HEADING = re.compile(r"^(?=.*\bid\b).*\bname\b.*", re.IGNORECASE | re.MULTILINE)
_MOST_WORDS = 10  # of a name


class Student(NamedTuple):
    id: str
    name: str
    alias: str


def read_roster(path: Path) -> list[Student]:
    text = read_text(path, max_mb=MAX_MB)
    line = _HEADING.search(text)  # titles may come first
    delimiter = max(",;\t", key=(line[0] if line else text).count)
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
    return list(students.values())


def named_by_roster(hand_ins: list[HandIn], path: Path) -> tuple[list[HandIn], list[str]]:
    """An entry for every student, and a warning for each entry that is no student's.

    Where there are aliases, nobody's real name is public: one who lacks an alias has no name there.
    """
    roster = read_roster(path)
    owners, entries, warnings = _owners(hand_ins, roster), [], []
    stand_in = ANONYMOUS if any(student.alias for student in roster) else None

    def entry_of(student: Student, source: str, player: Player) -> HandIn:
        name = student.alias or student.name
        return HandIn(name, student.id, source, player, student.alias or stand_in, student.name)

    for at, hand_in in enumerate(hand_ins):
        if student := owners.get(at):
            entries.append(entry_of(student, hand_in.source, hand_in.player))
        else:
            entries.append(replace(hand_in, public_name=stand_in))
            warnings.append(f"{hand_in.source} matches no student in {path}, so it keeps its name")
    present, nothing = {*owners.values()}, Unplayable("nothing was handed in", "")
    absent = (student for student in roster if student not in present)
    entries += [entry_of(each, str(path), nothing) for each in absent]
    return entries, warnings


def _owners(hand_ins: list[HandIn], roster: list[Student]) -> dict[int, Student]:
    """By each entry's place. A name outweighs an id, as Moodle's ids are not student numbers."""
    by_id, by_name = defaultdict(set), defaultdict(set)
    for student in roster:
        by_id[_plain_id(student.id)].add(student)
        for spelling in _spellings(student.name):
            by_name[spelling].add(student)
    same_id = [by_id[_plain_id(each.id or each.name)] for each in hand_ins]
    same_name = [by_name["".join(_words(each.name))] for each in hand_ins]
    both = [ids & names for ids, names in zip(same_id, same_name, strict=True)]

    owners: dict[int, Student] = {}
    for matches in (both, same_name, same_id):
        for at, students in enumerate(matches):
            if at not in owners and len(free := students.difference(owners.values())) == 1:
                (owners[at],) = free
    return owners


def with_namesakes_apart(hand_ins: list[HandIn]) -> list[HandIn]:
    """Their ids tell them apart, but never in public."""
    uses = Counter(each.name for each in hand_ins)
    return [
        replace(
            each,
            name=f"{each.name} ({each.id})" if uses[each.name] > 1 and each.id else each.name,
            public_name=each.public_name or without_numbers(each.name),
        )
        for each in hand_ins
    ]


def _plain_id(text: str) -> str:
    """Less what a spreadsheet, or Moodle's grading sheet, adds or drops."""
    return text.lower().removeprefix("participant ").removesuffix(".0").lstrip("0")


def _spellings(name: str) -> set[str]:
    """Ana Pérez is `anaperez`, and to Canvas `perezana`."""
    words = _words(name)[:_MOST_WORDS]
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def _words(name: str) -> list[str]:
    spelled = unicodedata.normalize("NFKD", name.casefold())
    return "".join(char for char in spelled if char.isalnum() or char.isspace()).split()
