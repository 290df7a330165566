"""A class: who is credited with each entry, which replaces which, and who has none."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bj_bench.engine.errors import quoted
from bj_bench.engine.text import counted, listed

from ..core.absences import NO_ENTRY, NOTHING_HANDED_IN, OWNER_IN_DOUBT
from ..core.students import Student
from .class_list import ClassList, Listed
from .entrant import Entrant
from .exports import Author, Export, HandIn, with_note
from .kinds import Player, Unplayable
from .matching import Directory, Matches, group_of
from .names import ANONYMOUS, without_numbers

_NOTHING = Unplayable(NOTHING_HANDED_IN, "", code=NO_ENTRY)
_NOTHING_BY_NAME = replace(
    _NOTHING,
    reason="nothing was handed in under this name; if it went under another, or a group's, tell "
    "the organiser",
)
_IN_DOUBT = Unplayable(
    "an entry may be this student's or their group's, but the roster does not settle whose it is; "
    "tell the organiser",
    "",
    code=OWNER_IN_DOUBT,
)
_NO_TEAM = "default group"  # Moodle's group for those who have none
_ASK_FOR_GROUPS = "give each member's group in a column `group` of the roster"

_Credits = list[tuple[Listed, HandIn]]  # of one export, with the entries that prevail last


class Register:
    """A register follows a class's students through its exports, in order.

    A *guest* is an author who is not in the roster. With no roster, everybody is a guest.
    """

    def __init__(self, roster: ClassList | None) -> None:
        self.warnings = list(roster.warnings) if roster else []
        self._roster = roster
        self._enrolled, self._guests = Directory(roster.students if roster else []), Directory()
        self._credits: list[_Credits] = []
        self._exports: list[Export] = []
        self._nameless: set[Listed] = set()  # guests who are known only by a file's name
        self._unknown_groups: set[Listed] = set()  # guests that are groups, with unknown members
        self._in_doubt: set[Listed] = set()
        self._may_be_misnamed = False  # whether anybody's entry may have another's name
        # If the roster has aliases, no real name is public.
        self._stand_in = ANONYMOUS if any(each.alias for each in self._enrolled.students) else None

    def knows(self, name: str) -> bool:
        return self._enrolled.knows(name) or self._guests.knows(name)

    def add(self, export: Export) -> None:
        platform = self._roster and self._roster.platform
        # Moodle numbers its students anew for each assignment.
        has_its_ids = platform == export.layout and platform in ("canvas", "gradescope")
        matches = self._enrolled.match(export, needs_id=has_its_ids)
        others = [
            replace(each, authors=authors)
            for each in export.hand_ins
            if (authors := [author for author in each.authors if author not in matches.owners])
        ]
        returning = self._guests.match(
            replace(export, hand_ins=others), needs_id=True, needs_name=True
        )
        owners, newcomers = matches.owners | returning.owners, []
        for hand_in in others:
            for author in (each for each in hand_in.authors if each not in owners):
                owners[author] = {self._welcome(author, hand_in, matches)}
                newcomers.append(author)
                self._warn_of(author, hand_in, matches, returning.candidates[author])
        for author, (student, *teammates) in matches.owners.items():
            if not teammates:  # so that a late file may be named by the platform's id
                self._enrolled.add_id(student, author.id)
        self._note_doubts(export, matches, newcomers)
        self.warnings += [
            f"{export.path}: the entry of {quoted(author.name, 100)} is credited to "
            f"{quoted(student.name, 100)} by its id alone; if they are two people, correct the "
            f"id {quoted(student.id)} in the roster"
            for author, student in matches.renamed.items()
        ]

        # An entry in a group's name comes first, so that a member's own prevails over it.
        credits = [
            (student, hand_in)
            for hand_in in sorted(export.hand_ins, key=lambda e: -len(owners[e.authors[0]]))
            for author in hand_in.authors
            for student in sorted(owners[author], key=lambda each: each.row)
        ]
        self._credits.append(credits)
        self._exports.append(export)
        self.warnings += export.warnings

    def entrants(self) -> list[Entrant]:
        """Return an entrant for each entry that stands, and then for each student who has none."""
        teams = self._teams()
        latest: dict[Listed, HandIn] = {}
        replaced: dict[HandIn, list[HandIn]] = defaultdict(list)
        for credits in self._credits:
            for student, hand_in in _shared_within(teams, credits):
                if (earlier := latest.get(student, hand_in)) is not hand_in:
                    replaced[hand_in] += [*replaced[earlier], earlier]
                latest[student] = hand_in
        credited = defaultdict(list)
        for student, hand_in in latest.items():
            credited[hand_in].append(student)
        entrants = [
            self._entrant(credited[each], each.source, _noted(each, replaced[each], is_late=at > 0))
            for at, export in enumerate(self._exports)
            for each in export.hand_ins
            if each in credited
        ]
        absent = [each for each in self._enrolled.students if each not in latest]
        return _with_namesakes_apart(entrants + self._absentees(absent, present=[*latest]))

    def summaries(self) -> Iterator[str]:
        """Say of each export which layout it was read in, and for how many students."""
        teams = self._teams()
        for export, credits in zip(self._exports, self._credits, strict=True):
            students = dict(_shared_within(teams, credits)).keys()
            groups = len(students & self._unknown_groups)
            counts = {"student": len(students) - groups, "group": groups}
            if whom := [counted(count, noun) for noun, count in counts.items() if count]:
                yield f"{export.path}: read in the layout `{export.layout}`, for {listed(whom)}"

    def _welcome(self, author: Author, hand_in: HandIn, matches: Matches) -> Listed:
        """Add a guest. They keep the platform's id only if it cannot be taken for another's."""
        is_late = bool(self._credits)
        number = (
            author.name if hand_in.is_stray and is_late and author.name.isdigit() else author.id
        )
        is_taken = self._enrolled.with_id(number) or self._guests.with_id(number)
        is_group = author in matches.groups
        emails = (author.email,) if author.email else ()
        row = -1 - len(self._guests.students)
        guest = Listed("" if is_taken or is_group else number, author.name, "", "", emails, row)
        if is_group:
            self._unknown_groups.add(guest)
        elif hand_in.is_stray and not is_late:
            self._nameless.add(guest)
        self._guests.add(guest)
        return guest

    def _warn_of(
        self, author: Author, hand_in: HandIn, matches: Matches, namesakes: set[Listed]
    ) -> None:
        """Say why an author is a guest, if there is a roster or they may be an earlier guest."""
        subject = hand_in.source
        if len(hand_in.authors) > 1:
            subject = f"{quoted(author.name, 100)}, of {hand_in.source},"
        if self._roster:
            self.warnings.append(f"{subject} {_why_unowned(author, matches, self._roster.path)}")
        elif namesakes:
            self.warnings.append(
                f"{subject} may be by the author of an earlier entry, but both play, as that is "
                "not sure; to replace that entry, name this one by its student's id"
            )

    def _note_doubts(self, export: Export, matches: Matches, newcomers: list[Author]) -> None:
        """Find those who must not be told that they handed in nothing, and ask for their groups."""
        if not self._roster:
            if matches.groups:
                self.warnings.append(
                    f"{export.path} holds groups' entries; to credit their members, add a `roster` "
                    "with a column `group`"
                )
            return
        self._in_doubt.update(*(matches.candidates[each] for each in newcomers))
        ungrouped = [
            student
            for author in matches.groups
            for student in matches.owners.get(author, ())
            if not group_of(student)
        ]
        # Canvas may name a group's entry after just one member.
        hides_groups = export.layout == "canvas" and self._roster.columns.group is None
        may_be_anybodys = any(
            each.is_stray
            and each.authors[0] in newcomers
            and not isinstance(each.player, Unplayable)
            for each in export.hand_ins
        )
        may_be_groups = newcomers and (hides_groups or matches.groups or not matches.owners)
        if ungrouped or may_be_anybodys or may_be_groups:
            self._in_doubt.update(self._enrolled.students)
        self._may_be_misnamed |= hides_groups or bool(newcomers)
        if ungrouped:
            self.warnings.append(f"{export.path} seems to hold groups' entries; {_ASK_FOR_GROUPS}")
        elif (
            hides_groups
            and 0 < len(matches.owners) < len(self._enrolled.students)
            and not self._credits
        ):
            self.warnings.append(
                f"{export.path} does not name every student; if they worked in groups, "
                + _ASK_FOR_GROUPS
            )

    def _teams(self) -> dict[str, list[Listed]]:
        """Find the groups that share an entry, which are those whose members do not differ."""
        versions: dict[str, int] = defaultdict(int)
        for credits in self._credits:
            contents = defaultdict(set)
            for student, hand_in in dict(credits).items():
                if group_of(student):
                    contents[group_of(student)].add(_contents(hand_in))
            for group, found in contents.items():
                versions[group] = max(versions[group], len(found))
        agreed = {group for group, count in versions.items() if count == 1} - {_NO_TEAM}
        if 2 * sum(count > 1 for count in versions.values()) > len(versions):
            return {}  # the column must mean something else, such as a laboratory's groups
        teams = defaultdict(list)
        for student in self._enrolled.students:
            if group_of(student) in agreed:
                teams[group_of(student)].append(student)
        return teams

    def _absentees(self, absent: list[Listed], present: list[Listed]) -> list[Entrant]:
        if not self._roster:
            return []
        active = {*map(group_of, present)} - {"", _NO_TEAM}
        left_out = [each for each in absent if group_of(each) in active]
        if groups := dict.fromkeys(quoted(each.group) for each in left_out):
            self.warnings.append(
                f"{self._roster.path}: members of a group handed in different entries, so each "
                f"keeps their own, and those with none in {listed(groups)} are not credited; keep "
                "one entry for each group, or rename the column `group` if they worked alone"
            )
        nothing = _NOTHING_BY_NAME if self._may_be_misnamed else _NOTHING
        in_doubt, source = self._in_doubt.union(left_out), str(self._roster.path)
        return [
            self._entrant([each], source, _IN_DOUBT if each in in_doubt else nothing)
            for each in absent
        ]

    def _entrant(self, students: list[Listed], source: str, player: Player) -> Entrant:
        first, shown = students[0], listed(each.alias or each.name for each in students)
        if len(students) == 1:
            public_name = first.alias or self._stand_in
            entrant = Entrant(first.alias or first.name, source, player, public_name=public_name)
            if first in self._nameless or first in self._unknown_groups:
                return entrant
            return replace(entrant, student_id=first.id, student_name=first.name)
        is_one_group = group_of(first) and len({*map(group_of, students)}) == 1
        group = first.group if is_one_group else ""
        if all(each.alias for each in students):  # a group's own name may give its members away
            public_name = listed(dict.fromkeys(each.alias for each in students))
        else:
            public_name = self._stand_in or group or "group"
        members = tuple(Student(each.id, each.name) for each in students)
        return Entrant(group or shown, source, player, public_name=public_name, members=members)


def _shared_within(teams: dict[str, list[Listed]], credits: _Credits) -> _Credits:
    """Credit one of a team's entries, which are all the same, to every member."""
    shared = {group_of(student): hand_in for student, hand_in in dict(credits).items()}
    return credits + [
        (member, hand_in) for group, hand_in in shared.items() for member in teams.get(group, [])
    ]


def _contents(hand_in: HandIn) -> str:
    """Return something that is the same for two entries only if they play the same."""
    if isinstance(hand_in.player, Unplayable):
        return hand_in.player.sha256() + hand_in.player.reason.replace(hand_in.source, "")
    return hand_in.player.sha256()


def _noted(hand_in: HandIn, earlier: list[HandIn], *, is_late: bool) -> Player:
    """Say which entries this one replaces, unless they are the same as it."""
    if is_late and not earlier:
        return with_note(hand_in.player, "It is from a later export, and replaces no entry.")
    others = [
        each.source for each in dict.fromkeys(earlier) if _contents(each) != _contents(hand_in)
    ]
    if not others:
        return hand_in.player
    return with_note(hand_in.player, f"It replaces the earlier entry {listed(others)}.")


def _why_unowned(author: Author, matches: Matches, roster: Path) -> str:
    students = matches.candidates[author]
    if author in matches.groups and not any(map(group_of, students)):
        return (
            f"matches no name in {roster}, so it is credited to nobody; write its name there, in a "
            "column `group` for each member, or as its student's name"
        )
    if not students:
        remedy = "" if author.id else "; to credit it, name it by just its student's name or id"
        remedy += "" if matches.owners else f"; if it is a group's, {_ASK_FOR_GROUPS}"
        if author.name == f"anon_{author.id}":
            remedy = "; export the class again once its names are no longer hidden"
        return f"matches no student in {roster}, so it keeps its name{remedy}"
    if len(students) > 1:
        doubt = f"matches {len(students)} students in {roster}"
    elif sum(students <= each for each in matches.candidates.values()) > 1:
        doubt = f"matches a student in {roster}, as does another entry"
    else:
        doubt = f"has the name of a student in {roster}, but another id"
    remedy = (
        f"in the roster, change its student's id to {author.id}"
        if author.id and author not in matches.groups
        else "name it by its student's id or its group, and keep one entry for each"
    )
    return f"{doubt}, so it keeps its name; {remedy}"


def _with_namesakes_apart(entrants: list[Entrant]) -> list[Entrant]:
    """Add their ids to the names of students who share a name, but not to their public names."""
    uses = Counter(each.name for each in entrants)
    apart = []
    for each in entrants:
        suffix = f" ({each.student_id})" if uses[each.name] > 1 and each.student_id else ""
        public_name = each.public_name or without_numbers(each.name)
        apart.append(replace(each, name=each.name + suffix, public_name=public_name))
    return apart
