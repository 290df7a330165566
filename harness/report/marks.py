"""`marks.csv`: a row for every student, with a mark and the file of a page of feedback."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from bj_bench.engine.text import listed

from ..analysis.distance import distance
from ..core.absences import MISSING_TOOL, NOTHING_HANDED_IN, Absence
from ..core.files import file_stems, text_cell
from ..core.flags import IDENTICAL
from ..core.results import PlayerResult, Results
from ..core.standings import Standings
from ..core.students import Student
from .faults import why_not_started
from .public import public_names
from .scale import Scale, rounded

MARKS, PAGES = "marks.csv", "entrants"  # a file and a folder
_BYTE_ORDER_MARK = "\ufeff"  # without which Excel does not read UTF-8
_LONGEST_NOTE = 300

MarksCell = str | int | float | None


@dataclass(frozen=True, kw_only=True)
class Marked:
    """An entry, as much as marking needs to know of it."""

    name: str
    source: str
    students: list[Student]
    score: float | None  # None unless it earns a mark
    absence: Absence | None = None
    is_built_in: bool = False
    cells: dict[str, MarksCell]  # its first columns in `marks.csv`
    page: str
    mark: float | None = None

    @property
    def is_excused(self) -> bool:
        return self.absence is not None and self.absence.is_excused

    @property
    def people(self) -> list[Student]:
        """Its students, or else someone who goes by its name."""
        return self.students or [Student("", self.name)]


def entries_of_run(results: Results) -> list[Marked]:
    standings, public = Standings.of(results), public_names(results.players)
    places = standings.plain_places(results.ranked_by)
    fresh = Standings.of(results.confirmation or results).players
    files = page_files([each.name for each in sorted(results.players, key=lambda e: e.number)])
    entries = []
    for player in results.players:
        name = player.name
        is_caught = name in places and fresh.get(name, player).status == "peeking"
        notes = [*(["it peeked on the fresh decks"] if is_caught else []), *_notes(player)]
        cells = _figures(results, standings, player, places.get(name))
        entries.append(
            Marked(
                name=name,
                source=player.source,
                students=player.students,
                score=getattr(player, results.ranked_by)
                if name in places and not is_caught
                else None,
                absence=player.absence or _kept_out_by_the_sandbox(player),
                is_built_in=player.is_built_in,
                cells=cells | {"note": as_note(notes), "public_name": public[name]},
                page=files[name],
            )
        )
    return entries


def with_marks(entries: list[Marked], scale: Scale, unplayed: float | None) -> list[Marked]:
    def mark(entry: Marked) -> float | None:
        if entry.score is not None:
            return scale.mark(entry.score)
        return None if unplayed is None or entry.is_excused else rounded(unplayed)

    return [replace(entry, mark=mark(entry)) for entry in entries]


def marking_doubts(entries: list[Marked], scale: Scale) -> Iterator[str]:
    yield from scale.doubts([e.score for e in entries if e.score is not None and not e.is_built_in])
    if excused := [each.name for entry in entries if entry.is_excused for each in entry.people]:
        yield (
            f"no mark is given to {listed(excused)}, who did not play through no fault of their "
            f"own; put right what the note in {MARKS} says, and run again"
        )
    absent = {e.name: e.absence.reason for e in entries if e.absence and e.mark is not None}
    if unsure := [name for name, reason in absent.items() if reason != NOTHING_HANDED_IN]:
        yield (
            f"the --unplayed mark goes to {listed(unsure)}, whose work may have been handed in "
            "under another name or a group's; see the run's warnings"
        )


def marks_csv(entries: list[Marked], *, has_marks: bool) -> str:
    """Write a row for each entry, or for each of its members if it is a group's."""
    rows = [
        entry.cells
        | {"id": student.id, "name": student.name}
        | ({"mark": entry.mark} if has_marks else {})
        | {"feedback": entry.page}
        for entry in entries
        for student in entry.students or [Student("", "")]
    ]
    lines = [",".join(rows[0]), *(",".join(map(_text, row, row.values())) for row in rows)]
    return _BYTE_ORDER_MARK + "".join(f"{line}\n" for line in lines)


def page_with_mark(page: str, entry: Marked) -> str:
    """Put an earned mark beneath the title. Any other may give way to one in the gradebook."""
    if entry.mark is None or entry.score is None:
        return page
    return page.replace("</h1>", f"</h1>\n<p>Your mark is <b>{mark_text(entry.mark)}</b>.</p>", 1)


def mark_text(mark: float) -> str:
    return f"{mark:.2f}"


def as_note(notes: list[str]) -> str:
    return "; ".join(note[:_LONGEST_NOTE] for note in notes if note)


def page_files(names: list[str]) -> dict[str, str]:
    """Map each entry to its page's file. Give the config's order, so that no file goes by rank."""
    stems = zip(names, file_stems(names), strict=True)
    return {name: f"{PAGES}/{stem}.html" for name, stem in stems}


def pages_listed_in(sheet: Path) -> set[str]:
    text = sheet.read_text("utf-8", errors="replace") if sheet.exists() else ""
    return set(re.findall(rf"(?<=,){PAGES}/[^\s,./\\]+\.html$", text, re.MULTILINE))


def _figures(
    results: Results, standings: Standings, player: PlayerResult, place: int | None
) -> dict[str, MarksCell]:
    has_played, from_perfect = not player.never_started, distance(results, player)
    has_entry = has_played or bool(player.sha256)
    comparison = standings.between(player.name, results.baseline)
    return {
        "number": player.number,
        "player": player.name,
        "rank": place,
        "score": getattr(player, results.ranked_by) if has_played else None,
        "faults": player.faults if has_entry else 0,
        "status": player.status,
        "id": player.student_id,
        "name": player.student_name,
        "low": player.low if has_played else None,
        "high": player.high if has_played else None,
        "best_rank": player.rank if place else None,
        "worst_rank": player.worst_rank if place else None,
        "against_baseline": comparison.outcome if comparison else None,
        "shortfall": from_perfect.shortfall if from_perfect else None,
        "percent": round(100 * from_perfect.scale) if from_perfect else None,
        **(_money(player) if results.rules.spec.has_bets else {}),
        "flags": " ".join(player.flags) if has_entry else "",
    }


def _money(player: PlayerResult) -> dict[str, MarksCell]:
    money = player.money
    return {
        "edge_percent": 100 * money.edge.value if money else None,
        "units_per_100_rounds": money.units_per_100_rounds.value if money else None,
    }


def _notes(player: PlayerResult) -> list[str]:
    if player.never_started:
        return [why_not_started(player), *player.notes]
    notes = [f"it {player.why_unranked}"] if player.why_unranked else []
    notes += [fault.explanation for fault in player.fault_reports[:1]]
    if IDENTICAL in player.flags:
        notes.append(f"the same decisions as {', '.join(player.identical_to)}")
    return notes + player.notes


def _kept_out_by_the_sandbox(player: PlayerResult) -> Absence | None:
    """An entry that WebAssembly cannot run has a fault, but the organiser chose that sandbox."""
    for fault in player.fault_reports:
        if fault.kind == "unsupported" or fault.code == "not_python":
            return Absence(MISSING_TOOL, fault.explanation)
    return None


def _text(column: str, cell: MarksCell) -> str:
    if isinstance(cell, str):
        return text_cell(cell)
    if isinstance(cell, float):
        return mark_text(cell) if column == "mark" else f"{cell:.4f}"
    return "" if cell is None else str(cell)
