"""The grade sheet, as CSV and as a page, and a page of feedback for each entrant."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from bj_bench.engine.text import counted, listed

from ..core.files import file_stems, text_cell, write_whole
from ..grading.grades import FindingGroup, Grade, Grades
from ..grading.referee.reading import IN_WORDS, OPEN_POINTS
from ..store.layout import FEEDBACK, GRADES_CSV, GRADES_PAGE
from .grade_verdict import grade_verdict
from .page.rendering import render
from .rules_broken import RULES_BROKEN
from .table import Column, TextTable

_PEEKING = "its luck is far beyond chance, as if it saw cards before they were shown"
_LINES_AROUND = 3

_COUNTS: dict[str, Callable[[Grade], int]] = {
    "crashes": lambda grade: grade.count("crash"),
    "rule\nfaults": lambda grade: grade.count("rule"),
    "format\nfaults": lambda grade: grade.count("format"),
    "custom\nwins": lambda grade: grade.custom_wins,
    "claimed\nwins": lambda grade: grade.claimed_wins,
    "decks\nscored": lambda grade: grade.decks_scored,
}
_MINOR = "claimed\nwins", "decks\nscored"


def with_pages(programs: list[Grade]) -> list[Grade]:
    """Name each program's page of feedback."""
    stems = file_stems(each.name for each in programs)
    return [
        replace(grade, feedback=f"{FEEDBACK}/{number:03}_{stem}.html")
        for number, (grade, stem) in enumerate(zip(programs, stems, strict=True), start=1)
    ]


def decks_played(grades: Grades) -> str:
    fresh = [f"{grades.fresh_decks:,} fresh"] if grades.fresh_decks else []
    shuffled, awkward = counted(grades.decks, "shuffled deck"), f"{grades.awkward_decks} awkward"
    return f"{listed([shuffled, *fresh, awkward])} ones"


def columns(grades: Grades) -> TextTable:
    programs = grades.best_first

    def figures(heading: str, figure: Callable[[Grade], float | None], form: str = "") -> Column:
        values = (None if each.absence else figure(each) for each in programs)
        cells = ["-" if value is None else format(value, form) for value in values]
        return Column(heading, cells, is_minor=heading in _MINOR)

    names, students = [e.name for e in programs], [e.real_names(e.name, ids=True) for e in programs]
    table = [figures("rank", lambda each: each.rank)] if programs[1:] else []
    table += [
        Column("program", names, is_name=True, asides=students),
        *(figures(heading, count) for heading, count in _COUNTS.items()),
        figures("wins per\ndeck", lambda each: each.score, ".3f")._replace(role="ranked"),
    ]
    if grades.fresh_decks:
        table.append(figures("on fresh\ndecks", lambda each: each.fresh_score, ".3f"))
    if any(each.peeking for each in programs):
        table.append(Column("flags", ["peeking" if each.peeking else "" for each in programs]))
    return table


def diagnosis(grade: Grade) -> str:
    """Name a program's worst problems in a line. Format faults count only if it has no others."""
    if grade.absence:
        return grade.absence.reason
    serious = [each for each in grade.mistakes if each.category != "format"]
    problems = [each.problem for each in (serious or grade.mistakes)[:3] if each.problem]
    return "; ".join([_PEEKING] * grade.peeking + problems)


def write_sheet(grades: Grades) -> None:
    pages = {
        grade.feedback: render(
            "feedback.html",
            grades=grades,
            grade=grade,
            decks=decks_played(grades),
            excerpt=_excerpt,
            with_decks=_needing_their_decks(grade.mistakes),
            readings=[IN_WORDS[point, value] for point, value in grade.reading.items()],
            rules_broken=RULES_BROKEN,
        )
        for grade in grades.programs
    }
    pages[GRADES_PAGE] = render(
        "grades.html",
        grades=grades,
        decks=decks_played(grades),
        table=columns(grades),
        paragraphs=[each.replace("`", "") for each in grade_verdict(grades)],
        diagnosis=diagnosis,
    )
    pages[GRADES_CSV] = _csv(grades)
    outdated = _feedback_listed(grades.folder / GRADES_CSV) - set(pages)
    for name, text in pages.items():
        write_whole(grades.folder / name, text)
    for name in outdated:
        (grades.folder / name).unlink(missing_ok=True)


def _needing_their_decks(mistakes: list[FindingGroup]) -> list[FindingGroup]:
    """Choose the examples whose decks are printed.

    A secret deck is printed only for a crash, or for a kind of fault that no other deck shows.
    """
    chosen = [each for each in mistakes if not (each.is_secret and each.kind)]
    for group in mistakes:
        if group.kind not in {each.kind for each in chosen}:
            chosen.append(group)
    return chosen


def _feedback_listed(sheet: Path) -> set[str]:
    text = sheet.read_text("utf-8", errors="replace") if sheet.exists() else ""
    return set(re.findall(r"feedback/\d+_[^\s/\\.]*\.html$", text, re.MULTILINE))


def _csv(grades: Grades) -> str:
    rows = [_row(each, grades) for each in grades.programs]
    lines = [list(rows[0]), *(row.values() for row in rows)]
    return "".join(",".join(map(text_cell, line)) + "\n" for line in lines)


def _row(grade: Grade, grades: Grades) -> dict[str, str]:
    return {
        "program": grade.name,
        **{"_".join(heading.split()): str(count(grade)) for heading, count in _COUNTS.items()},
        "flags": "peeking" if grade.peeking else "",
        "decks_not_run": str(grade.decks_not_run),
        **{point: grade.reading[point] or "" for point in OPEN_POINTS},
        "diagnosis": diagnosis(grade),
        "rank": str(grade.rank or ""),
        "winner": "yes" if grade.name in grades.winners else "",
        "status": grade.status,
        "score": "" if grade.score is None else f"{grade.score:.4f}",
        "fresh_score": "" if grade.fresh_score is None else f"{grade.fresh_score:.4f}",
        "id": "; ".join(each.id for each in grade.students),
        "name": "; ".join(each.name for each in grade.students),
        "feedback": grade.feedback,
    }


def _excerpt(group: FindingGroup) -> list[tuple[int, str]]:
    """Return the numbered lines around a fault, or the last lines before a crash."""
    lines = list(enumerate(group.output.rstrip().split("\n"), start=1))
    middle = group.line or len(lines)
    return [(at, text[:200]) for at, text in lines if abs(at - middle) <= _LINES_AROUND and text]
