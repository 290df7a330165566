"""The results of `grade`, as entries to be marked."""

from ..grading.grades import Grade, Grades
from .grade_sheet import diagnosis
from .marks import Marked, MarksCell, as_note, page_files


def entries_of_grades(grades: Grades) -> list[Marked]:
    files = page_files([each.name for each in grades.programs])
    numbers = {name: number for number, name in enumerate(files, start=1)}
    return [
        Marked(
            name=grade.name,
            source=grade.source,
            students=grade.students,
            score=grade.score if grade.status == "ranked" else None,
            absence=grade.absence,
            cells={"number": numbers[grade.name]} | _figures(grade),
            page=files[grade.name],
        )
        for grade in grades.best_first
    ]


def _figures(grade: Grade) -> dict[str, MarksCell]:
    return {
        "player": grade.name,
        "rank": grade.rank,
        "score": grade.score,
        "faults": grade.count("crash") + grade.count("rule"),
        "status": grade.status,
        "id": grade.student_id,
        "name": grade.student_name,
        "format_faults": grade.count("format"),
        "flags": "peeking" if grade.peeking else "",
        "note": as_note([diagnosis(grade), *grade.notes]),
    }
