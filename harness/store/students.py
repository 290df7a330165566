"""Who each player in a history is. A history may be shared, so this is kept in a private file."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ..core.files import write_whole
from ..core.results import PlayerResult
from ..core.students import Student
from ..entrants.names import without_numbers
from ..entrants.people import People, one_to_one, plain_id, share_a_word
from .json_files import as_record, parse_versioned

FORMAT = 1
_MAX_MB = 64

Authors = list[int]  # places in `SeasonRoll.students`, in order; several for a group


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
            remedy = "repair that file, or delete it to follow students by their public names alone"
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
    past = People[int]()
    for place, student in enumerate(known):
        past.add(place, student.name, [student.id])
    same_id = {at: past.with_id(each.id) for at, each in enumerate(present)}
    same_name = {at: past.named(each.name) for at, each in enumerate(present)}
    by_both = one_to_one({at: same_name[at] & same_id[at] for at in same_id})
    by_name = one_to_one(same_name)
    kept = {at for at, place in by_name.items() if place in same_id[at]}
    moved = {at for at in by_name.keys() - kept if present[at].id and known[by_name[at]].id}
    if len(kept) <= len(moved):
        return by_name if moved else by_name | by_both

    # A known name with an id that nobody has had, or has given up, is that of a namesake.
    ids_in_use = set().union(*same_id.values())
    namesakes = {at for at in moved if not same_id[at] and by_name[at] not in ids_in_use}
    places = by_both | {at: by_name[at] for at in by_name.keys() - namesakes}
    renamed = {
        at: {place for place in same_id[at] if share_a_word(present[at].name, known[place].name)}
        for at in lasting
    }
    return one_to_one({at: {place} for at, place in places.items()}, renamed)
