"""The grade sheet, as CSV and as a page, and a page of feedback for each entrant."""

import re
from pathlib import Path

from bj_bench.engine import InputError

from ..core.files import file_stems, text_cell, write_whole
from ..grading.grades import Category, FindingGroup, Grade, Grades
from ..grading.referee.reading import IN_WORDS
from .page.rendering import render
from .rules_broken import RULES_BROKEN
from .table import Column

FAIRNESS = (
    "A whole program can read the entire deck, so its wins are only as honest as its author, and "
    "a cheat that gains little is not caught. Player modules, with `bj-bench run`, are the fairer "
    "contest: they are shown only the cards on the table."
)

_PEEKING = "its luck is far beyond chance, as if it saw cards before they were shown"
_LINES_AROUND = 3
_SHEETS = ("grades.csv", "grades.html")


def claim_folder(folder: Path, *, overwrite: bool) -> None:
    if any((folder / name).exists() for name in _SHEETS) and not overwrite:
        raise InputError(f"{folder}: already holds grades; choose another, or pass --overwrite")
    (folder / "feedback").mkdir(parents=True, exist_ok=True)


def columns(grades: Grades) -> list[Column]:
    programs = grades.programs
    counts: dict[str, Category] = {
        "crashes": "crash",
        "rule\nfaults": "rule",
        "format\nfaults": "format",
    }
    return [
        Column("program", [each.name for each in programs], is_name=True),
        *(Column(title, [str(each.count(counts[title])) for each in programs]) for title in counts),
        Column("custom\nwins", [str(each.custom_wins) for each in programs]),
        Column("claimed\nwins", [str(each.claimed_wins) for each in programs], is_minor=True),
        Column("decks\nscored", [str(each.decks_scored) for each in programs], is_minor=True),
        Column("flags", ["peeking" if each.peeking else "" for each in programs]),
    ]


def diagnosis(grade: Grade) -> str:
    """Name a program's worst problems in a line. Format faults count only if it has no others."""
    serious = [each for each in grade.mistakes if each.category != "format"]
    problems = [each.problem for each in (serious or grade.mistakes)[:3]]
    return "; ".join([_PEEKING] * grade.peeking + problems)


def write_sheet(grades: Grades) -> None:
    stems = file_stems(each.name for each in grades.programs)
    files = [f"feedback/{number:03}_{stem}.html" for number, stem in enumerate(stems, start=1)]
    pages = {
        file: render(
            "feedback.html",
            grades=grades,
            grade=grade,
            excerpt=_excerpt,
            readings=[IN_WORDS[point, value] for point, value in grade.reading.items()],
            rules_broken=RULES_BROKEN,
        )
        for file, grade in zip(files, grades.programs, strict=True)
    }
    pages["grades.html"] = render(
        "grades.html",
        grades=grades,
        columns=columns(grades),
        entries=list(zip(grades.programs, map(diagnosis, grades.programs), files, strict=True)),
        fairness=FAIRNESS.replace("`", ""),
    )
    pages["grades.csv"] = _csv(grades, files)
    outdated = _feedback_listed(grades.folder / "grades.csv") - set(pages)
    for name, text in pages.items():
        write_whole(grades.folder / name, text)
    for name in outdated:
        (grades.folder / name).unlink(missing_ok=True)


def _feedback_listed(sheet: Path) -> set[str]:
    text = sheet.read_text("utf-8", errors="replace") if sheet.exists() else ""
    return set(re.findall(r"feedback/\d+_[^\s/\\.]*\.html$", text, re.MULTILINE))


def _csv(grades: Grades, files: list[str]) -> str:
    table = {"_".join(column.heading.split()): column.cells for column in columns(grades)}
    table["decks_not_run"] = [str(each.decks_not_run) for each in grades.programs]
    for point in grades.programs[0].reading:
        table[point] = [each.reading[point] or "" for each in grades.programs]
    table |= {"diagnosis": list(map(diagnosis, grades.programs)), "feedback": files}
    rows = [list(table), *zip(*table.values(), strict=True)]
    return "".join(",".join(map(text_cell, row)) + "\n" for row in rows)


def _excerpt(group: FindingGroup) -> list[tuple[int, str]]:
    """Return the numbered lines around a fault, or the last lines before a crash."""
    lines = list(enumerate(group.output.rstrip().split("\n"), start=1))
    middle = group.line or len(lines)
    return [(at, text[:200]) for at, text in lines if abs(at - middle) <= _LINES_AROUND and text]
