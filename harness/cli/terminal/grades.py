"""What `grade` prints."""

from bj_bench.engine.text import counted, printable

from ...grading.grades import Grades
from ...report.grade_sheet import columns, decks_played, diagnosis
from ...report.grade_verdict import grade_verdict
from ...store.layout import GRADES_PAGE
from .checklist import plain_console
from .layout import print_table


def print_grades(grades: Grades) -> None:
    console, programs = plain_console(), counted(len(grades.programs), "program")
    console.print(f"{printable(grades.name)}: {programs}, {decks_played(grades)}\n", style="bold")
    print_table(console, [column for column in columns(grades) if not column.is_minor])
    console.print(f"On the shuffled decks, the cautious player wins {grades.cautious_wins}.\n")
    for grade in grades.best_first:
        if problems := diagnosis(grade):
            console.print(printable(f"{grade.name}: {problems}"))
    console.out(printable(f"Grade sheet: {grades.folder / GRADES_PAGE}"))
    console.print("\nVerdict: " + "\n".join(grade_verdict(grades)), style="bold")
