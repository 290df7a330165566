"""Reading a folder of grades from a release that stored only the sheets."""

import csv
import html
import io
import re
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ...core.absences import Absence
from ...grading.grades import Category, FindingGroup, Grade, Grades
from ...grading.ranking import winners, with_ranks
from ...grading.referee.reading import OPEN_POINTS
from ..layout import GRADES_CSV, GRADES_PAGE
from .results import absence_in

_MAX_MB = 16
_HEADING = re.compile(
    r"<h1>(?P<name>.*)</h1>\s.* each on (?P<decks>[1-9][\d,]*) shuffled decks?\s+"
    r"and (?P<awkward>\d+) awkward(?s:.*?)the cautious player wins (?P<cautious>\d+)"
)
_COUNTS: dict[str, Category] = {
    "crashes": "crash",
    "rule_faults": "rule",
    "format_faults": "format",
}


def grades_from_sheets(folder: Path) -> Grades:
    """Recover the scores and the ranks. The sheets have no students' ids, and no examples."""
    damaged = InputError(f"{folder}: its sheets are not as `grade` wrote them; grade again")
    if not (page := _HEADING.search(read_text(folder / GRADES_PAGE, max_mb=_MAX_MB))):
        raise damaged
    decks = int(page["decks"].replace(",", ""))
    rows = csv.DictReader(io.StringIO(read_text(folder / GRADES_CSV, max_mb=_MAX_MB)), restval="")
    try:
        programs = with_ranks([_grade(row, decks) for row in rows])
    except (KeyError, ValueError, csv.Error):
        raise damaged from None
    return Grades(
        folder=folder,
        name=html.unescape(page["name"]),
        seed="",
        decks=decks,
        awkward_decks=int(page["awkward"]),
        cautious_wins=int(page["cautious"]),
        sandbox=[],
        programs=programs,
        winners=winners(programs),
    )


def _grade(row: dict[str, str], decks: int) -> Grade:
    """Make one group of mistakes for each category. The first has the whole diagnosis."""
    counts = {category: int(row[key]) for key, category in _COUNTS.items() if int(row[key])}
    problems = [row["diagnosis"], "", ""]
    reason = row["diagnosis"].removeprefix("it could not start: ")
    wins, absence = int(row["custom_wins"]), absence_in(reason)
    return Grade(
        name=re.sub(r"^'(?=\s*[-=+@])", "", row["program"]),
        reading={point: row[point] or None for point in OPEN_POINTS},
        mistakes=[
            FindingGroup(category, problem, times, deck="", cards="", output="")
            for (category, times), problem in zip(counts.items(), problems, strict=False)
            if not absence
        ],
        decks_not_run=int(row["decks_not_run"]),
        custom_wins=wins,
        claimed_wins=int(row["claimed_wins"]),
        decks_scored=int(row["decks_scored"]),
        peeking=row["flags"] == "peeking",
        score=wins / decks if reason == row["diagnosis"] else None,
        absence=Absence(**absence) if absence else None,
        feedback=row["feedback"],
    )
