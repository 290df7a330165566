"""The private pages, in a zip that Moodle hands out by the number in each file's name."""

import io
import re
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZipFile

from ...core.files import file_stems
from ...entrants.class_list import Listed
from ...entrants.people import words
from ..marks import Marked

_FOLDER = re.compile(r"(?P<name>.+?)_(?P<id>\d+)(_assignsubmission.*)?")  # in an export
_UNSURE = (
    "Moodle knows a group's pages by the group's number or by its members', as its version "
    "decides, and here these could be confused; check the list that it shows before you confirm"
)


def recipients(entries: Mapping[Listed, Marked]) -> tuple[dict[str, Marked], list[str]]:
    """Return the entry whose page goes in each file of the zip, and any warning.

    In a group assignment, recent versions of Moodle take the groups' numbers, and older ones the
    participants'. Each passes over the numbers that it does not know, so the zip has both.
    """
    people = {row.id: (row.name, entry) for row, entry in entries.items()}
    # An export that names a group's members is from a version that takes only their numbers.
    by_members = any(f"{r.name}_{r.id}_assignsubmission" in e.source for r, e in entries.items())
    ids = {r.group: _group_id(r, e) for r, e in entries.items() if r.group and not by_members}
    groups = {ids[row.group]: (row.group, e) for row, e in entries.items() if ids.get(row.group)}
    is_sure = all(id_ and id_ not in people for id_ in ids.values())
    files = {_file(name, id_): entry for id_, (name, entry) in (people | groups).items()}
    return files, [] if is_sure else [_UNSURE]


def zipped(pages: Mapping[str, Path]) -> bytes:
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, page in pages.items():
            archive.write(page, name)
    return data.getvalue()


def _group_id(row: Listed, entry: Marked) -> str:
    """The worksheet has only a group's name. Its number is in the name of its entry's folder."""
    folders = filter(None, map(_FOLDER.fullmatch, PureWindowsPath(entry.source).parts))
    return next((each["id"] for each in folders if words(each["name"]) == words(row.group)), "")


def _file(name: str, id_: str) -> str:
    """Moodle splits a file's name at its underscores, so a person's name must have none."""
    return f"{next(file_stems([name])).replace('_', ' ')}_{id_}_assignsubmission_file_feedback.html"
