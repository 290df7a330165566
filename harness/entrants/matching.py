"""Matching the authors that an export names to the students of a class."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .class_list import Listed, plain_id
from .exports import Author, Export
from .exports.layouts import GROUP_WORD, composed
from .names import names_agree, spellings, squashed

_HIDDEN_NAME = "Participant"  # Moodle's word for everybody, when grading is anonymous
_NO_GROUP = ("-", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "#n/a", "none")

Candidates = dict[Author, set[Listed]]
_Index = dict[str, set[Listed]]


class Matches(NamedTuple):
    owners: Candidates  # one student, or the members of the group that an author names
    candidates: Candidates  # all the students whom each author might be
    groups: set[Author]  # those whose names show that the work was done in groups


@dataclass
class _Clues:
    """The students whom an author's id and name point to."""

    by_id: set[Listed]
    by_name: set[Listed]
    members: set[Listed]  # of any group that has the author's name
    name_is_foreign: bool  # it has nothing in common with that of the student whose id it has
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
        self._by_id: _Index = defaultdict(set)
        self._by_other_id: _Index = defaultdict(set)
        self._by_name: _Index = defaultdict(set)
        self._by_ascii_name: _Index = defaultdict(set)  # as a Canvas quiz spells it
        self._by_group: dict[tuple[int, str], set[Listed]] = defaultdict(set)
        for student in students:
            self.add(student)

    def add(self, student: Listed) -> None:
        self.students.append(student)
        if student.id:
            self._by_id[plain_id(student.id)].add(student)
        for other in student.other_ids:
            self.add_id(student, other)
        for spelling in spellings(student.name):
            self._by_name[spelling].add(student)
        for spelling in spellings(student.name.encode("ascii", "ignore").decode()):
            self._by_ascii_name[spelling].add(student)
        for key in _group_keys(group_of(student)):
            self._by_group[key].add(student)

    def add_id(self, student: Listed, other: str) -> None:
        """Let a file be named by another id, or by an e-mail address with or without its host."""
        for each in filter(None, {other, other.partition("@")[0]}):
            self._by_other_id[plain_id(each)].add(student)

    def with_id(self, number: str) -> set[Listed]:
        return self._by_id[plain_id(number)] if number else set()

    def knows(self, name: str) -> bool:
        return bool(self._named(name) or self._with_any_id(name) or self._members(name))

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
        return Matches(teams | _one_to_one(people), candidates, groups)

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
            by_id, by_name = self._by_its_id(author, layout), self._named(author.name)
            after_a_group: set[Listed] = set()
            if not by_name and layout == "canvas":
                by_name = self._by_ascii_name[squashed(author.name)]
            if not by_name and layout == "moodle":
                by_name = after_a_group = self._after_a_group(author.name, all_have_hyphens)
            members = set() if by_id & by_name else self._members(author.name)
            agrees = any(names_agree(author.name, each.name) for each in by_id)
            if layout != "plain" and (members or (by_name and not (by_id & by_name or agrees))):
                by_id = set()  # the name is that of a group, or of somebody else
            is_hidden = are_hidden or author.name in (_HIDDEN_NAME, f"anon_{author.id}")
            is_known = by_name or agrees or is_hidden or layout in ("plain", "gradescope")
            is_foreign = bool(by_id) and not is_known
            shows_a_group = author.is_group or bool(members or after_a_group)
            clues[author] = _Clues(by_id, by_name, members, is_foreign, shows_a_group)
        return clues

    def _by_its_id(self, author: Author, layout: str) -> set[Listed]:
        if layout == "plain":
            return self._with_any_id(author.name)
        if layout == "gradescope":
            return self._with_any_id(author.email) or self._with_any_id(author.id)
        return self.with_id(author.id)

    def _with_any_id(self, text: str) -> set[Listed]:
        return self.with_id(text) | self._by_other_id[plain_id(text)] if text else set()

    def _named(self, name: str) -> set[Listed]:
        turned = (self._by_name[spelling] for spelling in spellings(name))
        return self._by_name[squashed(name)] or set().union(*turned)

    def _members(self, group: str) -> set[Listed]:
        found = (self._by_group[key] for key in _group_keys(_folded(group)))
        return next(filter(None, found), set())

    def _after_a_group(self, name: str, surely_has_one: bool) -> set[Listed]:
        """Read `Team A-Ana Pérez`, but do not take Mary-Ann Lee for Ann Lee."""
        for hyphen in re.finditer("-", name):
            group, rest = name[: hyphen.start()], name[hyphen.end() :]
            is_a_group = surely_has_one or GROUP_WORD.search(group) or self._members(group)
            if is_a_group and (named := self._named(rest)):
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


def _one_to_one(clues: dict[Author, _Clues]) -> Candidates:
    """Pair an author with a student where neither has another candidate, best evidence first."""
    owners: Candidates = {}
    for evidence in ("by_both", "by_name", "by_id"):
        taken = set().union(*owners.values())
        free = {one: getattr(e, evidence) - taken for one, e in clues.items() if one not in owners}
        sole = {author: found.pop() for author, found in free.items() if len(found) == 1}
        claims = Counter(sole.values())
        owners |= {author: {student} for author, student in sole.items() if claims[student] == 1}
    return owners
