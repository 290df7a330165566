"""Who each player in a history is. A history may be shared, so this is kept in a private file."""

import json
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self, TypeVar

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ..core.files import write_whole
from ..core.results import PlayerResult
from ..core.students import Student
from ..entrants.class_list import plain_id
from ..entrants.names import names_agree, spellings, without_numbers
from .json_files import as_record, parse_versioned

FORMAT = 1
_MAX_MB = 64

Authors = list[int]  # places in `SeasonRoll.students`, in order; several for a group
SideT = TypeVar("SideT")


@dataclass
class SeasonRoll:
    students: list[Student] = field(default_factory=list)  # each as they were last seen
    # By a run's id, and then by a player's name in the history.
    runs: dict[str, dict[str, Authors]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        places = (at for run in self.runs.values() for authors in run.values() for at in authors)
        if not all(0 <= at < len(self.students) for at in places):
            raise ValueError("a run names a student who is not listed")

    @classmethod
    def beside(cls, history: Path) -> Self:
        if not (file := roll_file(history)).exists():
            return cls()
        try:
            text = read_text(file, max_mb=_MAX_MB)
            return as_record(file, parse_versioned(file, text, "a list of students", FORMAT), cls)
        except InputError as error:
            remedy = "repair that file, or delete it to follow students by their aliases alone"
            raise InputError(f"{error}\n{remedy}") from None

    def save_beside(self, history: Path) -> None:
        file = roll_file(history)
        file.parent.mkdir(exist_ok=True)
        write_whole(file.with_name(".gitignore"), "*\n")
        write_whole(file, json.dumps({"format": FORMAT} | asdict(self)) + "\n", durable=True)

    def enrol(self, players: list[PlayerResult]) -> dict[str, Authors]:
        """Find the authors of each entry in the roll, by its name, and add those who are new."""
        credits = [(player, student) for player in players for student in _authors(player)]
        lasting = {at for at, credit in enumerate(credits) if _has_lasting_id(*credit)}
        places = _recognised([student for _, student in credits], self.students, lasting)
        authors = defaultdict(list)
        for at, (player, student) in enumerate(credits):
            place = places.get(at, len(self.students))
            self.students[place : place + 1] = [student]
            authors[player.name].append(place)
        return {name: sorted(each) for name, each in authors.items()}


def roll_file(history: Path) -> Path:
    file = history.resolve()
    return file.with_name(f".{file.name}.private") / "students.json"


def _authors(player: PlayerResult) -> list[Student]:
    """A name with a student's number in it stands for that student."""
    has_number = without_numbers(player.name) != player.name != player.public_name
    return player.students or [Student("", player.name)] * has_number


def _has_lasting_id(player: PlayerResult, student: Student) -> bool:
    """Moodle numbers its students anew for each assignment. Only an entry can show its number."""
    return not player.absence and f"_{plain_id(student.id)}_assignsubmission" not in player.source


def _recognised(present: list[Student], known: list[Student], lasting: set[int]) -> dict[int, int]:
    """Match students to those seen before. Any doubt leaves a student new, with nobody's past.

    An id never suffices, since it may have been given to someone else. The students whose names
    are unique show whether the class as a whole has kept its ids.
    """
    by_id, by_name = defaultdict(list), defaultdict(list)
    for place, student in enumerate(known):
        by_id[plain_id(student.id)].append(place)
        for spelling in spellings(student.name):
            by_name[spelling].append(place)
    by_id.pop("", None)
    ids = [plain_id(each.id) for each in present]
    same_id = {(at, place) for at, each in enumerate(ids) for place in by_id.get(each, ())}
    same_name = {(at, place) for at, e in enumerate(present) for place in _named(e, by_name)}
    by_name_alone = one_to_one(same_name)
    kept = by_name_alone & same_id
    moved = {(at, place) for at, place in by_name_alone - kept if ids[at] and known[place].id}

    if len(kept) <= len(moved):
        pairs = by_name_alone | (set() if moved else one_to_one(same_name & same_id))
        return dict(pairs)
    # A known name with an id that nobody has had, or has given up, is that of a namesake.
    namesakes = {
        (at, place)
        for at, place in moved
        if ids[at] not in by_id and plain_id(known[place].id) not in ids
    }
    places = dict(one_to_one(same_name & same_id) | (by_name_alone - namesakes))
    renamed = {
        (at, place)
        for at, place in same_id
        if at in lasting - places.keys()
        and place not in places.values()
        and names_agree(present[at].name, known[place].name)
    }
    return places | dict(one_to_one(renamed))


def _named(student: Student, by_name: dict[str, list[int]]) -> set[int]:
    return {place for spelling in spellings(student.name) for place in by_name.get(spelling, ())}


def one_to_one(pairs: set[tuple[SideT, SideT]]) -> set[tuple[SideT, SideT]]:
    """Keep the pairs of which neither side is in another."""
    lefts, rights = Counter(left for left, _ in pairs), Counter(right for _, right in pairs)
    return {(left, right) for left, right in pairs if lefts[left] == rights[right] == 1}
