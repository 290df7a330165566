"""Finding each student's row in a gradebook. Where there is any doubt, a student gets none."""

import re
from typing import NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.text import counted, listed

from ...core.students import Student
from ...entrants.class_list import ClassList, Listed
from ...entrants.people import People, is_one_name, one_to_one, squashed
from ..marks import Marked


class _Claim(NamedTuple):
    """A student who is credited with an entry, and the rows that could be that student's."""

    entry: Marked
    student: Student
    same_id: set[Listed]
    same_both: set[Listed]  # the same id, under a name that does not tell against it
    same_name: set[Listed]


def entries_by_row(
    sheet: ClassList, entries: list[Marked]
) -> tuple[dict[Listed, Marked], list[str]]:
    """Return the entry of each row that surely has one, and warnings about everybody else."""
    claims = _claims(sheet, entries)
    renumbered = sum(bool(e.student.id and e.same_name and not e.same_both) for e in claims)
    shares_ids = sum(bool(each.same_both) for each in claims) >= max(renumbered, 1)
    settled = {row for claim in claims for row in claim.same_both}
    candidates = {at: claim.same_both for at, claim in enumerate(claims)}
    for at, claim in enumerate(claims):
        if not (claim.same_both or (shares_ids and claim.student.id) or claim.same_name <= settled):
            candidates[at] = claim.same_name
    rows = one_to_one(candidates)
    owners = {row: claims[at] for at, row in rows.items()}
    by_name = [claim for claim in owners.values() if claim.student.id and not claim.same_both]
    _check_same_class(sheet, claims, matched=len(settled | owners.keys()), by_name=by_name)

    others = [claim for at, claim in enumerate(claims) if at not in rows]
    doubts = [*dict.fromkeys(filter(None, (_doubt(claim, others) for claim in others)))]
    missing = [
        claim.student.name
        for claim in others
        if not (claim.same_id or claim.same_name or claim.entry.mark is None)
    ]
    if by_name:
        doubts.append(
            f"its ids are not the run's, so {counted(len(by_name), 'student')} had to be found by "
            "name alone; make sure that it is this assignment's sheet"
        )
    if missing:
        doubts.append(f"has no row for {listed(missing)}; see marks.csv for their marks")
    mentioned = settled.union(*(e.same_name for e in claims if not e.same_both))
    if strangers := [row.name for row in sheet.students if row not in mentioned]:
        doubts.append(
            f"nothing in the run is credited to {listed(strangers)}, so no mark is filled in; "
            "to count everybody, run with this sheet as the roster"
        )
    return {row: claim.entry for row, claim in owners.items()}, doubts


def _claims(sheet: ClassList, entries: list[Marked]) -> list[_Claim]:
    rows = People[Listed]()
    for row in sheet.students:
        rows.add(row, row.name, [row.id, *row.other_ids])
    claims = []
    for entry in entries:
        for student in entry.people:
            same_id = rows.with_id(student.id or student.name)
            same_name = rows.named(student.name)
            same_both = {row for row in same_id if _could_be(student, row, sheet)}
            same_both &= same_name or same_both  # an exact name outweighs one that is only like it
            claims.append(_Claim(entry, student, same_id, same_both, same_name))
    return claims


def _could_be(student: Student, row: Listed, sheet: ClassList) -> bool:
    """Tell whether the names agree, or one is hidden, or the entry is named by an id."""
    if student.id in ("", student.name) or _is_hidden(student, row, sheet):
        return True
    if not sheet.columns.names:  # a group has a number too, which may be some participant's
        return all(squashed(student.name) != squashed(each.group) for each in sheet.students)
    return is_one_name(student.name, row.name)


def _is_hidden(student: Student, row: Listed, sheet: ClassList) -> bool:
    """Tell whether a student goes by Moodle's "Participant 12", or by that word alone."""
    placeholder = squashed(sheet.rows[row.row].cell(sheet.columns.id))
    return squashed(student.name) in (placeholder, placeholder.removesuffix(row.id))


def _doubt(claim: _Claim, unsettled: list[_Claim]) -> str | None:
    student = claim.student
    rivals = [each.entry.name for each in unsettled if each.student == student]
    if rivals[1:]:
        return f"{student.name} gets no mark, having several entries: {listed(rivals)}"
    if claim.same_id and not claim.same_both:
        cause = f"the id {student.id} is that of {listed(e.name for e in claim.same_id)}"
    elif rows := claim.same_both or claim.same_name:
        cause = f"it is not sure that the row with the id {min(rows).id} is theirs"
    else:
        return None
    return f"{student.name} gets no mark, as {cause}; copy it by hand from marks.csv"


def _check_same_class(
    sheet: ClassList, claims: list[_Claim], *, matched: int, by_name: list[_Claim]
) -> None:
    if sheet.platform == "moodle" and any(map(_has_moodles_id, by_name)):
        raise InputError(
            f"{sheet.path}: is the worksheet of another assignment, as its participants' numbers "
            "are not the export's; download this assignment's own"
        )
    if not sheet.columns.names and not any(
        _has_moodles_id(claim) or _is_hidden(claim.student, row, sheet)
        for claim in claims
        for row in claim.same_both
    ):
        raise InputError(
            f"{sheet.path}: hides its students' names, and the run's ids may not be Moodle's; "
            "run again with this sheet as the roster"
        )
    if 2 * matched < min(len(claims), len(sheet.students)) or not matched:
        raise InputError(
            f"{sheet.path}: only {matched} of the run's {len(claims)} students have a row with "
            "their id and name; give the sheet of this class and assignment, and use it as the "
            "run's roster too"
        )


def _has_moodles_id(claim: _Claim) -> bool:
    return bool(re.search(rf"_{re.escape(claim.student.id)}_assignsubmission", claim.entry.source))
