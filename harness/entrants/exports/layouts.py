"""What the names in an export say: which platform gave them, and whose each file is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..submission import LEFT_OUT

Layout = Literal["moodle", "canvas", "gradescope", "plain"]

GRADESCOPE_METADATA = "submission_metadata.yml"
NO_NAME = "student"  # for a name of which Canvas has kept no letter
GROUP_WORD = re.compile(
    r"(?<![^\W\d])(?:team|groupe?|gruppe|grup[ao]|gruppo|groep|equipo|[eé]quipe)(?![^\W\d])",
    re.IGNORECASE,
)
CODE = (".py", ".py.txt", ".ipynb", ".zip", ".c", ".cc", ".cpp", ".java", ".rs", ".js")

# The number is the student's, or else the group's. The default group has none.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission(?:_[a-z]+_?(?P<file>.*))?_?")
_FILE = r"(?:(?P<upload>\d+)_|(?=(?:link|text)\.html$))(?P<file>.+)"
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>(?i:late)_)?(?P<name>anon_(?P<id>[A-Za-z\d]{5}))_" + _FILE
)
_CANVAS_QUIZ = re.compile(r"(?P<name>(?:(?!_\d+_\d+_).)*?)_?(?P<id>\d{1,20})_question_\d+_" + _FILE)
_CANVAS_ASSIGNMENT = re.compile(r"(?P<name>.*?)_(?P<late>(?i:late)_)?(?P<id>\d+)_" + _FILE)
_FORMS: dict[Layout, list[re.Pattern[str]]] = {
    "moodle": [_MOODLE],
    "canvas": [_CANVAS_ANONYMOUS, _CANVAS_QUIZ, _CANVAS_ASSIGNMENT],
}
_YEAR, _MONTH, _DAY = r"(?:19|20)\d\d", r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
_TIME = r"\d\d?(?:[0-5]\d){0,2}"
_DATES = (
    rf"{_YEAR}_{_MONTH}_{_DAY}",
    rf"{_DAY}_{_DAY}_(?:{_YEAR}|\d\d)",
    r"0\d_[0-3]\d|[0-3]\d_0\d",  # a day and a month
    rf"{_YEAR}(?=\d{{4}}_){_MONTH}{_DAY}_{_TIME}",
)
_COURSEWORK = re.compile(
    r"(?:hw|homework|lab|assign(?:ment)?|ex(?:ercise)?|task|proj(?:ect)?|week|sheet|p?set|"
    r"problem|submission|solution|blackjack|bj)[\d_ -]*",
    re.IGNORECASE,
)
_DATE = re.compile(rf"(?:{'|'.join(_DATES)})(?!\d)")


@dataclass(frozen=True, eq=False)
class Author:
    """Whom an export names for an entry. That may be a group, and two may have the same name."""

    name: str
    id: str = ""  # the platform's
    email: str = ""
    is_group: bool = False


class Upload(NamedTuple):
    """What the name of one file or folder says."""

    name: str  # its author's
    id: str
    file: str  # as its author named it
    number: int  # Canvas numbers every upload, and later ones are higher
    is_late: bool


def layout_of(names: Iterable[str]) -> Layout:
    """Recognise a layout. Canvas's names are loose, so half of all must fit and agree."""
    names = list(names)
    if GRADESCOPE_METADATA in names:
        return "gradescope"
    if any(map(is_moodles, names)):
        return "moodle"
    uploads = uploads_among(names, "canvas")
    others = [name for name in names if name not in uploads and not is_clutter(name)]
    agreeing = _in_agreement(list(uploads.values()))
    return "canvas" if 2 * len(agreeing) >= len(uploads) + len(others) > 0 else "plain"


def looks_exported(names: list[str]) -> bool:
    """Tell a platform's export from one entry, whose data files may have numbers in their names."""
    if (layout := layout_of(names)) != "canvas":
        return layout != "plain"
    if any(is_code(name) for name in names if not is_clutter(name)):
        names = list(filter(is_code, names))
    uploads = uploads_among(names, layout)
    others = [name for name in names if name not in uploads and not is_clutter(name)]
    return len({upload.id for upload in uploads.values()}) > len(others)


def uploads_among(
    names: Iterable[str], layout: Layout, *, is_given: bool = False
) -> dict[str, Upload]:
    """Read those names that fit a layout. One that is given is fitted more loosely."""
    uploads = {}
    for name in names:
        matches = (form.fullmatch(name) for form in _FORMS.get(layout, []))
        if not (found := next(filter(None, matches), None)) or _is_hidden(name):
            continue
        if is_given or layout != "canvas" or not _is_a_look_alike(found):
            parts = found.groupdict("")
            uploads[name] = Upload(
                name=composed(parts["name"]) or NO_NAME,
                id=parts["id"],
                file=parts["file"] or name,
                number=int(parts.get("upload") or 0),
                is_late=bool(parts.get("late")),
            )
    return uploads


def _is_a_look_alike(found: re.Match[str]) -> bool:
    """Tell `ana_2026_12_01.py` and `hw_1_1001_ana.py` from Canvas's names."""
    is_dated = _DATE.match(found.string, found.start("id"))
    return bool(is_dated or _COURSEWORK.fullmatch(found["name"]))


def shared_ids(uploads: Iterable[Upload]) -> set[str]:
    """Find the numbers that stand beside several names, and so cannot be anybody's id."""
    names = defaultdict(set)
    for upload in uploads:
        names[upload.id].add(upload.name)
    return {number for number, beside in names.items() if number and len(beside) > 1}


def _in_agreement(uploads: list[Upload]) -> list[Upload]:
    """Keep the uploads whose id has one name, and whose number stands for one of its files."""
    shared, files = shared_ids(uploads), defaultdict(set)
    for upload in uploads:
        files[upload.id, upload.number].add(upload.file)
    return [
        upload
        for upload in uploads
        if upload.id not in shared and len(files[upload.id, upload.number]) == 1
    ]


def is_moodles(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name)) and not name.startswith("._")


def is_code(name: str) -> bool:
    return name.lower().endswith(CODE)


def is_clutter(name: str) -> bool:
    """Tell whether a name that fits no layout is passed over, as a glob would pass over it."""
    return _is_hidden(name) or (name.lower().endswith(".md") and not is_moodles(name))


def _is_hidden(name: str) -> bool:
    """In Moodle, a student who has only one name often has a dot for the other."""
    return name.startswith(LEFT_OUT) and not is_moodles(name)


def composed(name: str) -> str:
    """Join accents to their letters, which macOS stores apart."""
    return unicodedata.normalize("NFC", name)
