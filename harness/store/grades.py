"""Storing what `grade` found, and opening it again."""

import json
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ..core.files import write_whole
from ..grading.grades import FORMAT, Grades
from .json_files import as_record, parse_versioned
from .layout import GRADES, GRADES_CSV, GRADES_PAGE
from .migrations.grades import grades_from_sheets
from .saved import MAX_MB


def holds_grades(folder: Path) -> bool:
    return any((folder / name).exists() for name in (GRADES, GRADES_CSV, GRADES_PAGE))


def save_grades(grades: Grades) -> None:
    data = {key: value for key, value in grades.as_json().items() if key != "folder"}
    write_whole(grades.folder / GRADES, json.dumps(data) + "\n")


def load_grades(folder: Path) -> Grades:
    if not holds_grades(folder):
        raise InputError(f"{folder}: holds no grades; name a folder that `grade` wrote")
    if not (file := folder / GRADES).exists():
        return grades_from_sheets(folder)
    data = parse_versioned(file, read_text(file, max_mb=MAX_MB), "a class's grades", FORMAT)
    return as_record(file, data | {"folder": folder}, Grades)
