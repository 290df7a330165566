"""Taking in one export: each author's files are gathered into one entry."""

import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product, starmap
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.text import some_of

from ..code import why_unreadable
from ..forms import ENTRY_POINTS, default_name, is_package, is_zip
from ..intake import Intake, as_if_from
from ..kinds import Module, Player, Source, Unplayable
from ..submission import files_within_limits
from . import layouts
from .gradescope import authors_in
from .items import ExportItem, items_of, names_in
from .layouts import CODE, GRADESCOPE_METADATA, GROUP_WORD, Author, Layout, Upload, composed

_RESUBMITTED = re.compile(r"-(?:\d{1,3}|[\da-f]{8}-[\da-f-]{27})(?=(?:\.py)?\.\w+$)")
_LONG_ID = 3  # digits, which is more than an exercise's number has

_Files = list[tuple[ExportItem, Upload]]  # of one author


@dataclass(frozen=True, eq=False)
class HandIn:
    source: str
    player: Player
    authors: list[Author]
    is_stray: bool = False  # no platform gave it its name, so that is all that is known


@dataclass
class Export:
    path: Path
    layout: Layout
    hand_ins: list[HandIn] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def is_export(path: Path) -> bool:
    """Tell whether the names in a zip or a folder are those that a teaching platform gives."""
    with suppress(OSError, InputError, ValueError):
        if is_zip(path) or (path.is_dir() and not is_package(path)):
            return layouts.looks_exported(names_in(path))
    return False


def read_export(
    path: Path,
    intake: Intake,
    layout: Layout | None,
    *,
    most: int,
    ignoring: Collection[Path],
    is_a_student: Callable[[str], bool],
) -> Export:
    """Take in an export's entries, in the layout that is given or else the one that is recognised.

    Args:
        most: Once there are more entries than this, the rest are not read.
        ignoring: The roster and the class's other exports, which may lie within this one.
        is_a_student: Tells whether a name is that of somebody who is known already.
    """
    if not (path.is_dir() or is_zip(path)):
        problem = "is neither a zip nor a folder" if path.exists() else "does not exist"
        raise InputError(f"{path} {problem}; `submissions` takes the export of a whole class")
    ignored = {each.resolve() for each in ignoring}
    with items_of(path, intake.scratch, is_a_student) as found:
        items = {
            item.shown.name: item
            for item in found
            if not (path.is_dir() and item.path.parent.resolve() / item.path.name in ignored)
        }
        export = Export(path, layout or layouts.layout_of(items))
        if export.layout == "gradescope":
            hand_ins = _gradescopes(export, items, intake)
        else:
            uploads = layouts.uploads_among(items, export.layout, is_given=layout is not None)
            if export.layout == "canvas" and layout is None:
                uploads = _without_strangers(export, items, uploads, intake, is_a_student)
            hand_ins = _by_names(export, items, uploads, intake)
        for hand_in in hand_ins:
            export.hand_ins.append(hand_in)
            if len(export.hand_ins) > most:
                break
    none_fits = export.hand_ins and all(each.is_stray for each in export.hand_ins)
    if none_fits and layout not in (None, "plain"):
        raise InputError(f"no name in {path} fits the layout {layout}; leave out `layout`")
    return export


def _without_strangers(
    export: Export,
    items: dict[str, ExportItem],
    uploads: dict[str, Upload],
    intake: Intake,
    is_a_student: Callable[[str], bool],
) -> dict[str, Upload]:
    """Take out files such as `cs_1_1001_ana.py`, which Canvas's names would give to one student.

    A student may hand in rival players too, so something else must tell against the name.
    """
    kept = dict(uploads)
    for (name, number), files in _by_author(items, uploads).items():
        if not files[1:] or is_a_student(name):
            continue
        others = (each.id for each in uploads.values() if each.name != name)
        is_odd = all(len(number) < min(len(other), _LONG_ID) for other in others)
        stems = {Path(upload.file).stem for _, upload in files if layouts.is_code(upload.file)}
        if sum(map(is_a_student, stems)) > 1 or (is_odd and _are_rivals(files, intake)):
            apart = [item.shown.name for item, _ in files]
            kept = {key: upload for key, upload in kept.items() if key not in apart}
            export.warnings.append(
                f"{export.path}: {some_of(apart)} seem to be different people's, so each is an "
                "entry; if they are one student's, set `layout: canvas`"
            )
    if not kept:
        export.layout = "plain"
    return kept


def _are_rivals(files: _Files, intake: Intake) -> bool:
    """Tell whether several files are each a player, or are code that has no tie to the others."""
    if len({upload.file for _, upload in files}) < len(files):  # Canvas would have renamed one
        return True
    own = {_RESUBMITTED.sub("", upload.file): item for item, upload in files}
    if not own.keys().isdisjoint(ENTRY_POINTS):
        return False
    players = {name: _take(item, intake) for name, item in own.items()}
    code = {
        name: item.path.read_text("utf-8", "replace")
        for name, item in own.items()
        if isinstance(players[name], Module | Source) and not item.is_folder
    }
    tied = {
        each
        for user, used in product(code, own)
        if user != used and re.search(rf"\b{re.escape(Path(used).stem)}\b", code[user])
        for each in (user, used)
    }

    def is_whole(name: str, player: Player) -> bool:
        if isinstance(player, Source) and name in code:
            return bool(re.search(r"\bmain *\(", code[name]))
        if isinstance(player, Module) and player.defines("decide"):
            return True
        return name not in tied and (layouts.is_code(name) or not isinstance(player, Unplayable))

    return sum(starmap(is_whole, players.items())) > 1


def _by_author(
    items: dict[str, ExportItem], uploads: dict[str, Upload]
) -> dict[tuple[str, str], _Files]:
    files = defaultdict(list)
    for name, upload in uploads.items():
        files[upload.name, upload.id].append((items[name], upload))
    return files


def _gradescopes(export: Export, items: dict[str, ExportItem], intake: Intake) -> Iterator[HandIn]:
    if not (metadata := items.get(GRADESCOPE_METADATA)):
        raise InputError(f"{export.path} has no {GRADESCOPE_METADATA}; leave out `layout`")
    if metadata.problem:
        raise InputError(metadata.problem)
    try:
        authors = {folder: each for folder, each in authors_in(metadata.path).items() if each}
    except InputError as error:
        raise InputError(str(error).replace(str(metadata.path), str(metadata.shown))) from None
    yield from _strays(export, items, intake, {*authors, GRADESCOPE_METADATA})
    for folder, its_authors in authors.items():
        shown = metadata.shown.parent / folder
        missing = Unplayable(f"{shown} is empty, or missing from the export", "")
        player = _take(items[folder], intake) if folder in items else missing
        yield HandIn(str(shown), player, its_authors)


def _by_names(
    export: Export, items: dict[str, ExportItem], uploads: dict[str, Upload], intake: Intake
) -> Iterator[HandIn]:
    yield from _strays(export, items, intake, uploads)
    files, shared = _by_author(items, uploads), layouts.shared_ids(uploads.values())
    export.warnings += [
        f"{export.path}: {some_of([name for name, each in files if each == number])} have the same "
        f"id, {number}, so each is known by name alone"
        for number in sorted(shared)
    ]
    groups = _moodles_groups(files) if export.layout == "moodle" else []
    for (name, number), own in files.items():
        is_group = (name, number) in groups
        author = Author(name, "" if is_group or number in shared else number, is_group=is_group)
        first = own[0][0]
        if len(own) == 1 and first.is_folder:
            entry, player = first.shown, _take(first, intake)
        else:
            suffix = f"_{number}" if number else ""
            entry = first.shown.parent / (name.removesuffix(suffix) + suffix)
            player = _take_together(own, entry, intake)
        if any(upload.is_late for _, upload in own):
            player = with_note(player, "Canvas marks it as late.")
        yield HandIn(str(entry), player, [author])


def _moodles_groups(authors: Collection[tuple[str, str]]) -> Collection[tuple[str, str]]:
    """Find the names that are plainly groups'. Before 4.1, Moodle wrote `Team A-Ana Pérez`."""
    groups = {
        (name, number)
        for name, number in authors
        if not number or (GROUP_WORD.search(name) and "-" not in name)
    }
    return authors if 2 * len(groups) > len(authors) else groups


def _strays(
    export: Export, items: dict[str, ExportItem], intake: Intake, taken: Collection[str]
) -> Iterator[HandIn]:
    """Yield each item that no platform named, as an entry of its own."""
    passed_over = []
    for name, item in items.items():
        if name in taken:
            continue
        if not layouts.is_clutter(name) or (item.is_folder and name.lower().endswith(".md")):
            own_name = Path(name).stem if item.problem and not item.is_folder else name
            author = Author(composed(own_name if item.problem else default_name(item.path)))
            yield HandIn(str(item.shown), _take(item, intake), [author], is_stray=True)
        elif name.lower().endswith((*CODE, ".md")) and not name.lower().startswith(
            ("._", "readme")
        ):
            passed_over.append(name)
    if passed_over:
        export.warnings.append(
            f"{export.path}: hidden files and Markdown are not entries: {some_of(passed_over)}"
        )


def _take(item: ExportItem, intake: Intake) -> Player:
    player = Unplayable(item.problem, "") if item.problem else intake.take(item.path)
    return as_if_from(player, item.path.parent, item.shown.parent)


def _take_together(files: _Files, entry: Path, intake: Intake) -> Player:
    """Gather an author's files in one folder, under the names that their code expects."""
    if problem := next((item.problem for item, _ in files if item.problem), None):
        return Unplayable(problem, "")
    with tempfile.TemporaryDirectory(dir=intake.scratch) as stage:
        folder = Path(stage, entry.name)
        try:
            folder.mkdir()
            everything = files_within_limits([item.path for item, _ in files])
            latest = _by_own_name(files)
            for name, file in latest.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, folder / name)
        except Exception as error:
            player: Player = Unplayable(why_unreadable(entry, error), "")
            for item, _ in files:
                player = as_if_from(player, item.path, item.shown)
            return as_if_from(player, folder, entry)
        player = as_if_from(intake.take(folder), folder, entry)
    kept = {*latest.values()}
    if old := [
        file.relative_to(top.parent).as_posix() for top, file in everything if file not in kept
    ]:
        return with_note(player, f"A later upload of the same name replaces {some_of(old)}.")
    return player


def _by_own_name(files: _Files) -> dict[Path, Path]:
    """Map each file's original name to its latest upload. Canvas renames `bot.py` `bot-1.py`."""
    latest: dict[Path, Path] = {}
    has_code = any(layouts.is_code(upload.file) for _, upload in files)
    for item, upload in sorted(files, key=lambda pair: (pair[1].number, _length(*pair))):
        if item.is_folder:
            inside = files_within_limits([item.path])
            latest |= {file.relative_to(item.path): file for _, file in inside}
            continue
        latest[Path(_RESUBMITTED.sub("", upload.file) if upload.number else upload.file)] = (
            item.path
        )
        if has_code and not layouts.is_code(upload.file):  # the code may really read `data-1.csv`
            latest[Path(upload.file)] = item.path
    return latest


def _length(item: ExportItem, upload: Upload) -> int:
    return 0 if item.is_folder else len(upload.file)


def with_note(player: Player, note: str) -> Player:
    return replace(player, note=f"{note} {player.note or ''}".strip())
