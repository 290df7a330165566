"""The files and folders at the top of an export. Each is unpacked alone, and may fail alone."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from bj_bench.engine import InputError

from .. import archives
from ..archives import Member, ZipLimits
from ..code import why_unreadable
from ..forms import ENTRY_POINTS, is_package, only_thing_in
from ..submission import MAX_DEPTH
from .layouts import is_clutter, is_moodles, looks_exported

LIMITS = ZipLimits(200_000, 4096, 3 * MAX_DEPTH)

_Tops = dict[str, list[Member]]  # by each name at the top, with paths that are relative to it


class ExportItem(NamedTuple):
    shown: Path  # as the organiser knows it
    path: Path  # where it lies
    is_folder: bool
    problem: str = ""  # why it could not be unpacked


def names_in(export: Path) -> list[str]:
    if export.is_dir():
        return os.listdir(_past_its_wrapper(export))
    with archives.opened(export, LIMITS) as zip_file:
        return list(_tops_of(export, zip_file, lambda _: False)[1])


@contextmanager
def items_of(
    export: Path, scratch: Path, is_a_student: Callable[[str], bool]
) -> Iterator[list[ExportItem]]:
    """List an export's items in order. A zip's are unpacked until the block ends."""
    if export.is_dir():
        paths = sorted(_past_its_wrapper(export).iterdir())
        yield [ExportItem(path, path, os.path.isdir(path)) for path in paths]
        return
    with tempfile.TemporaryDirectory(dir=scratch) as stage:
        with archives.opened(export, LIMITS) as zip_file:
            folder, tops = _tops_of(export, zip_file, is_a_student)
            items = list(_unpacked(zip_file, folder, tops, Path(stage)))
        yield items


def _past_its_wrapper(folder: Path) -> Path:
    only = only_thing_in(folder)
    if only and only.is_dir() and not (is_moodles(only.name) or is_package(only)):
        return only if looks_exported(os.listdir(only)) else folder
    return folder


def _tops_of(
    export: Path, zip_file: ZipFile, is_a_student: Callable[[str], bool]
) -> tuple[Path, _Tops]:
    """Sort a zip's members by item, past any extra folder around them all."""
    members = archives.members_of(zip_file)
    outside = [member for member in members if member.path.anchor or member.path.parts[0] == ".."]
    archives.check_members(export, outside, LIMITS)  # these are nobody's
    tops = _by_top(members)
    names = [name for name in tops if not is_clutter(name)]
    if len(names) == 1 and not (is_moodles(names[0]) or is_a_student(names[0])):
        inner = _by_top(tops[names[0]])
        if inner and inner.keys().isdisjoint(ENTRY_POINTS):
            return export / names[0], inner
    return export, tops


def _by_top(members: list[Member]) -> _Tops:
    tops = defaultdict(list)
    for path, info in members:
        if path.parts:
            tops[path.parts[0]].append(Member(PurePosixPath(*path.parts[1:]), info))
    return tops


def _unpacked(zip_file: ZipFile, folder: Path, tops: _Tops, stage: Path) -> Iterator[ExportItem]:
    """Give each item a place of its own, as some systems take `Ana` and `ana` for one name."""
    wanted = {
        name: archives.without_clutter(members)
        for name, members in tops.items()
        if not is_clutter(name) or name.lower().endswith(".md")
    }
    problems = _problems(folder, wanted)
    for number, name in enumerate(sorted(tops, key=Path)):
        is_folder = any(member.is_folder or member.path.parts for member in tops[name])
        item = ExportItem(
            folder / name, stage / str(number) / name, is_folder, problems.get(name, "")
        )
        try:
            if name in wanted and not item.problem:
                archives.unpack(item.shown, zip_file, wanted[name], item.path)
                if not wanted[name]:  # it has only hidden files
                    item.path.mkdir(parents=True)
        except (InputError, OSError) as error:
            item = item._replace(problem=why_unreadable(item.shown, error))
        yield item


def _problems(folder: Path, tops: _Tops) -> dict[str, str]:
    """Find the items that must not be unpacked. If the rest are too much, refuse the export."""
    everything = [member for members in tops.values() for member in members]
    is_crowded = not archives.are_within(everything, LIMITS)
    limits = archives.limits_of_an_entry() if is_crowded else LIMITS
    problems, rest = {}, []
    for name, members in tops.items():
        whole_paths = [Member(name / path, info) for path, info in members]
        try:
            archives.check_members(folder / name, whole_paths, limits)
            rest += whole_paths
        except InputError as error:
            problems[name] = str(error)
    is_all_refused = len(problems) == len(tops) > 1  # as when the whole export has a password
    archives.check_members(folder, everything if is_all_refused else rest, LIMITS)
    return problems
