"""A whole class, as Moodle or Canvas exports it, sorted into one entry for each student."""

import os
import re
import shutil
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from bj_bench.engine import InputError

from .archives import FOR_A_CLASS, unpacked
from .code import why_unreadable
from .entrant import Entrant
from .forms import default_name, is_package, is_passed_over, is_zip, only_thing_in
from .intake import Intake, as_if_from
from .kinds import Player, Unplayable
from .submission import files_within_limits

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission(?:_[a-z]+_?(?P<file>.*))?_?")
_CANVAS = re.compile(
    r"(?P<name>.+?)_(?:(?i:late)_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_|(?=(?:link|text)\.html$))(?P<file>.+)"
)
_RESUBMITTED = re.compile(r"-(?:\d{1,3}|[\da-f]{8}-[\da-f-]{27})(?=(?:\.py)?\.\w+$)")
_CODE = (".py", ".py.txt", ".ipynb", ".zip")


class _Upload(NamedTuple):
    path: Path
    name: str  # the student's
    id: str
    file: str  # as the student named it; empty for a folder that holds the student's files
    number: int  # later uploads have higher ones


def is_export(path: Path) -> bool:
    """Tell whether the names in a zip or a folder are those that Moodle or Canvas gives."""
    with suppress(OSError, BadZipFile, ValueError, NotImplementedError):
        if path.is_dir():
            return not is_package(path) and _layout(os.listdir(path)) is not None
        if is_zip(path):
            with ZipFile(path) as archive:
                return _layout({name.split("/")[0] for name in archive.namelist()}) is not None
    return False


def read_export(export: Path, intake: Intake, *, ignoring: Path | None = None) -> Iterator[Entrant]:
    if not (export.is_dir() or is_zip(export)):
        problem = "is neither a zip nor a folder" if export.exists() else "does not exist"
        raise InputError(f"{export} {problem}; `submissions` takes the export of a whole class")
    root = export if export.is_dir() else unpacked(export, intake.scratch, FOR_A_CLASS)
    folder = _past_its_wrapper(root, is_unpacked=root != export)
    layout, students = _layout(os.listdir(folder)), defaultdict(list)
    for path in sorted(folder.iterdir()):
        if upload := _upload(path, layout):
            students[upload.id].append(upload)
        elif not (is_passed_over(path) or (ignoring and path.resolve() == ignoring.resolve())):
            player = as_if_from(intake.take(path), root, export)
            yield Entrant(_composed(default_name(path)), _shown(path, root, export), player)
    for uploads in students.values():
        first = uploads[0]
        if len(uploads) == 1 and not first.file:
            entry, player = first.path, intake.take(first.path)
        else:
            entry = folder / f"{first.name}_{first.id}"
            player = _take_together(uploads, entry, intake)
        source = _shown(entry, root, export)
        name, player = _composed(first.name), as_if_from(player, root, export)
        yield Entrant(name, source, player, student_id=first.id, student_name=name)
    if root != export:
        shutil.rmtree(root.parent)


def _layout(names: Iterable[str]) -> re.Pattern[str] | None:
    """Return the pattern that an export's names follow. Canvas's is loose, so half must match."""
    names = [name for name in names if not is_passed_over(Path(name)) or _CANVAS.match(name)]
    if any(map(_MOODLE.fullmatch, names)):
        return _MOODLE
    return _CANVAS if 2 * sum(bool(_CANVAS.fullmatch(n)) for n in names) >= len(names) > 0 else None


def _past_its_wrapper(root: Path, *, is_unpacked: bool) -> Path:
    """Step into the extra folder around an export that was unpacked and zipped again."""
    if not ((only := only_thing_in(root)) and only.is_dir()):
        return root
    is_a_student = _MOODLE.fullmatch(only.name) or is_package(only)
    return only if not is_a_student and (is_unpacked or is_export(only)) else root


def _upload(path: Path, layout: re.Pattern[str] | None) -> _Upload | None:
    if path.name.startswith(".") or not (layout and (found := layout.fullmatch(path.name))):
        return None
    parts = found.groupdict("")
    file = "" if path.is_dir() else parts["file"] or path.name
    return _Upload(path, parts["name"], parts["id"], file, int(parts.get("upload") or 0))


def _take_together(uploads: list[_Upload], entry: Path, intake: Intake) -> Player:
    """Gather a student's files in one folder, under the names that the student's code expects."""
    with tempfile.TemporaryDirectory(dir=intake.scratch) as stage:
        folder = Path(stage, entry.name)
        try:
            folder.mkdir()
            files_within_limits([each.path for each in uploads])
            for name, file in _by_own_name(uploads).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, folder / name)
        except Exception as error:
            return Unplayable(why_unreadable(entry, error), "")
        return as_if_from(intake.take(folder), folder, entry)


def _by_own_name(uploads: list[_Upload]) -> dict[Path, Path]:
    """Map each file's original name to its latest upload. Canvas renames `bot.py` `bot-1.py`."""
    files: dict[Path, Path] = {}
    has_code = any(each.file.lower().endswith(_CODE) for each in uploads)
    for path, _, _, name, number in sorted(uploads, key=lambda each: (each.number, len(each.file))):
        if not name:
            files |= {file.relative_to(path): file for _, file in files_within_limits([path])}
            continue
        files[Path(_RESUBMITTED.sub("", name) if number else name)] = path
        if has_code and not name.lower().endswith(_CODE):  # the code may really read `data-1.csv`
            files[Path(name)] = path
    return files


def _shown(path: Path, root: Path, export: Path) -> str:
    return str(export / path.relative_to(root))


def _composed(name: str) -> str:
    """Join accents to their letters, which macOS stores apart."""
    return unicodedata.normalize("NFC", name)
