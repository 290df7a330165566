"""Matching the authors that an export names to the students of a class."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .class_list import Listed
from .exports import Author, Export
from .exports.layouts import GROUP_WORD, NO_NAME, composed
from .people import People, in_ascii, is_one_name, one_to_one, share_a_word, squashed

_HIDDEN_NAME = "Participant"  # Moodle's word for everybody, when grading is anonymous
_NO_GROUP = ("-", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "#n/a", "none")

Candidates = dict[Author, set[Listed]]


class Matches(NamedTuple):
    owners: Candidates  # one student, or the members of the group that an author names
    candidates: Candidates  # all the students whom each author might be
    groups: set[Author]  # those whose names show that the work was done in groups
    renamed: dict[Author, Listed]  # those who are matched by id, though their names differ


@dataclass
class _Clues:
    """The students whom an author's id and name point to."""

    by_id: set[Listed]
    by_name: set[Listed]
    members: set[Listed]  # of any group that has the author's name
    name_differs: bool  # from that of the student whose id it has
    name_is_foreign: bool  # it has nothing in common with that student's
    shows_a_group: bool

    @property
    def by_both(self) -> set[Listed]:
        return self.by_id & self.by_name

    @property
    def candidates(self) -> set[Listed]:
        return self.members | (self.by_name or self.by_id)


class Directory:
    """Students, indexed by all that an export may call them."""

    def __init__(self, students: Iterable[Listed] = ()) -> None:
        self.students: list[Listed] = []
        self._index = People[Listed]()
        self._spare = People[Listed]()  # by their other ids, and as a Canvas quiz spells them
        self._by_group: dict[tuple[int, str], set[Listed]] = defaultdict(set)
        for student in students:
            self.add(student)

    def add(self, student: Listed) -> None:
        self.students.append(student)
        self._index.add(student, student.name, [student.id])
        self._spare.add(student, in_ascii(student.name))
        for other in student.other_ids:
            self.add_id(student, other)
        for key in _group_keys(group_of(student)):
            self._by_group[key].add(student)

    def add_id(self, student: Listed, other: str) -> None:
        """Let a file be named by another id, or by an e-mail address with or without its host."""
        self._spare.add(student, ids=[other, other.partition("@")[0]])

    def with_id(self, number: str) -> set[Listed]:
        return self._index.with_id(number)

    def knows(self, name: str) -> bool:
        return bool(self._index.named(name) or self._with_any_id(name) or self._members(name))

    def match(self, export: Export, *, needs_id: bool, needs_name: bool = False) -> Matches:
        """Settle whose each entry is. A name outweighs an id, as a platform's ids are its own.

        Args:
            needs_id: The students have the platform's ids, so another id means another person.
            needs_name: They have the platform's names, so another name means another person.
        """
        clues = self._clues(export)
        candidates = {author: each.candidates for author, each in clues.items()}
        groups = {author for author, each in clues.items() if each.shows_a_group}
        teams = _teams(clues)
        people = {author: each for author, each in clues.items() if not each.members}
        # A Moodle group has an id of its own, which a student may have too.
        may_be_groups = export.layout == "moodle" and not self._are_students(people.values())
        for author, each in people.items():
            if author.id and needs_id:
                each.by_name = each.by_both | {one for one in each.by_name if not one.id}
            if author.id and needs_name:
                each.by_id = each.by_both
            if each.name_is_foreign and export.layout == "canvas":
                groups.add(author)  # a Canvas group has the id of one member
            elif each.name_is_foreign and (may_be_groups or GROUP_WORD.search(author.name)):
                groups.add(author)
                each.by_id = set()
        paired = one_to_one(
            {author: each.by_both for author, each in people.items()},
            {author: each.by_name for author, each in people.items()},
            {author: each.by_id for author, each in people.items()},
        )
        renamed = {
            author: student
            for author, student in paired.items()
            if clues[author].name_differs and author not in groups
        }
        owners = teams | {author: {student} for author, student in paired.items()}
        return Matches(owners, candidates, groups, renamed)

    def _clues(self, export: Export) -> dict[Author, _Clues]:
        layouts = {
            author: "plain" if hand_in.is_stray else export.layout
            for hand_in in export.hand_ins
            for author in hand_in.authors
        }
        names = [author.name for author, layout in layouts.items() if layout != "plain"]
        are_hidden = len(names) > 1 == len({*names})  # in whatever language
        all_have_hyphens = sum("-" in name for name in names) == len(names) > 1
        clues = {}
        for author, layout in layouts.items():
            by_id, by_name = self._by_its_id(author, layout), self._index.named(author.name)
            after_a_group: set[Listed] = set()
            if not by_name and layout == "canvas":
                by_name = self._spare.named(author.name)
            if not by_name and layout == "moodle":
                by_name = after_a_group = self._after_a_group(author.name, all_have_hyphens)
            members = set() if by_id & by_name else self._members(author.name)
            agrees = any(share_a_word(author.name, each.name) for each in by_id)
            if layout != "plain" and (members or (by_name and not (by_id & by_name or agrees))):
                by_id = set()  # the name is that of a group, or of somebody else
            is_hidden = are_hidden or author.name in (_HIDDEN_NAME, NO_NAME, f"anon_{author.id}")
            is_known = by_name or is_hidden or layout == "plain"
            differs = not is_known and any(
                not (is_one_name(author.name, each.name) or each.name.endswith(each.id))
                for each in by_id
            )
            is_foreign = bool(by_id) and not (is_known or agrees or layout == "gradescope")
            shows_a_group = author.is_group or bool(members or after_a_group)
            clues[author] = _Clues(by_id, by_name, members, differs, is_foreign, shows_a_group)
        return clues

    def _by_its_id(self, author: Author, layout: str) -> set[Listed]:
        if layout == "plain":
            return self._with_any_id(author.name)
        if layout == "gradescope":
            return self._with_any_id(author.email) or self._with_any_id(author.id)
        return self.with_id(author.id)

    def _with_any_id(self, text: str) -> set[Listed]:
        return self.with_id(text) | self._spare.with_id(text)

    def _members(self, group: str) -> set[Listed]:
        found = (self._by_group[key] for key in _group_keys(_folded(group)))
        return next(filter(None, found), set())

    def _after_a_group(self, name: str, surely_has_one: bool) -> set[Listed]:
        """Read `Team A-Ana Pérez`, but do not take Mary-Ann Lee for Ann Lee."""
        for hyphen in re.finditer("-", name):
            group, rest = name[: hyphen.start()], name[hyphen.end() :]
            is_a_group = surely_has_one or GROUP_WORD.search(group) or self._members(group)
            if is_a_group and (named := self._index.named(rest)):
                return named & self._members(group) or named
        return set()

    def _are_students(self, clues: Iterable[_Clues]) -> bool:
        """Tell whether some id agrees with its name, or there are too many ids for groups."""
        clues = list(clues)
        are_many = 3 * len(clues) > 2 * len(self.students) and all(each.by_id for each in clues)
        return are_many or any(each.by_both for each in clues)


def group_of(student: Listed) -> str:
    """Return a student's group in lower case, or nothing if they have none."""
    return "" if (group := _folded(student.group)) in _NO_GROUP else group


def _folded(name: str) -> str:
    return " ".join(composed(name).casefold().split())


def _group_keys(group: str) -> list[tuple[int, str]]:
    """Spell a group ever more loosely: `team a`, then `teama` as Canvas does, and then `a`."""
    forms = group, squashed(group), re.sub("^(?:team|group)(?=.)", "", squashed(group))
    return [(looseness, form) for looseness, form in enumerate(forms) if form]


def _teams(clues: dict[Author, _Clues]) -> Candidates:
    """Pair an author with the group that it names, unless anybody else might be meant."""
    claims = Counter(frozenset(each.members) for each in clues.values())
    return {
        author: each.members
        for author, each in clues.items()
        if len({*map(group_of, each.members)}) == 1 == claims[frozenset(each.members)]
        if each.by_id | each.by_name <= each.members
    }
