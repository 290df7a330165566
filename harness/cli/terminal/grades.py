"""What `grade` prints."""

from bj_bench.engine.text import counted, printable

from ...grading.grades import Grades
from ...report.grade_sheet import FAIRNESS, columns, diagnosis
from .checklist import plain_console
from .layout import print_table


def print_grades(grades: Grades) -> None:
    console, programs = plain_console(), counted(len(grades.programs), "program")
    decks = f"{counted(grades.decks, 'shuffled deck')} and {grades.awkward_decks} awkward ones"
    console.print(f"{printable(grades.name)}: {programs}, {decks}\n", style="bold")
    print_table(console, columns(grades))
    console.print(f"On the shuffled decks, the cautious player wins {grades.cautious_wins}.\n")
    for grade in grades.programs:
        if problems := diagnosis(grade):
            console.print(printable(f"{grade.name}: {problems}"))
    console.print(f"\n{FAIRNESS}\n")
    console.out(printable(f"Grade sheet: {grades.folder / 'grades.html'}"))
