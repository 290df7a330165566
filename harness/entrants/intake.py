"""Turning whatever was handed in into a player, or into the reason why it cannot play."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bj_bench.engine import InputError

from .archives import unpacked
from .charts import is_chart, is_chart_in_text, load_chart, load_tables
from .code import take_code, why_unreadable
from .contents import Found
from .forms import is_notebook, is_python, is_zip, only_thing_in, remedy_for
from .kinds import Player, Submitted, Unplayable
from .programs import is_program, own_files
from .projects import is_built_from, take_source
from .search import find_player, find_program, tables_with
from .submission import not_plain, refuse_links
from .systems import is_system, load_system

MAX_NESTED_ZIPS = 3
PLAYER_FORMS = (
    "a .py file, a notebook, a chart, a .yaml system, a folder, a zip, source code or a program"
)
PROGRAM_FORMS = "a .py file, a notebook, a folder, a zip, source code or a compiled program"


@dataclass(frozen=True)
class Intake:
    """Takes in entries, with their private copies under `scratch`."""

    scratch: Path
    command: Sequence[str] | None = None  # runs each entry, inside the entry's folder
    whole_programs: bool = False  # the entries are programs to grade, and not players
    named_in_full: bool = False  # the user wrote each entry's path, and so vouches for it

    def knows_the_form_of(self, path: Path) -> bool:
        if self.command:
            return path.is_dir() or is_zip(path)
        forms = (
            Path.is_symlink,
            Path.is_dir,
            is_python,
            is_notebook,
            is_zip,
            is_program,
            is_built_from,
        )
        tables = () if self.whole_programs else (is_chart, is_chart_in_text, is_system)
        return any(form(path) for form in (*forms, *tables))

    def check_form(self, path: Path) -> None:
        if self.knows_the_form_of(path):
            return
        if self.command:
            raise InputError(f"{path} is not a folder; with `command`, `path` must name a folder")
        forms = PROGRAM_FORMS if self.whole_programs else PLAYER_FORMS
        raise InputError(f"{path} is not {forms}; {remedy_for(path) or 'hand in one of those'}")

    def take(self, path: Path, named: Path | None = None, *, zips: int = 0) -> Player:
        """Read an entry. Only `named`, the part of the path the organiser wrote, may be a link."""
        try:
            refuse_links(path, named or path.parent)
            if path.is_symlink():
                raise not_plain(path)
            self.check_form(path)
            found, note = self._look_in(path) if path.is_dir() else Found(path)
            player = self._take_found(path, found, named, zips)
        except Exception as error:
            return Unplayable(why_unreadable(path, error), "")
        return replace(player, note=f"{note} {player.note or ''}".strip()) if note else player

    def _take_found(self, path: Path, found: Path, named: Path | None, zips: int) -> Player:
        if is_zip(found):
            return self._take_zip(found, zips)
        if self.command:
            return take_code(path, self.scratch, self.command)
        if is_built_from(found):
            return take_source(path, found, self.scratch)
        if is_chart(found) or (is_chart_in_text(found) and not is_program(found)):
            return (
                load_chart(path) if found == path else load_tables(path, tables_with(found, path))
            )
        if is_system(found):
            return load_system(found, within=self._reach(path, named))
        if self.whole_programs or not (found.is_dir() or is_python(found) or is_notebook(found)):
            return self._take_program(found, with_its_folder=found != path)
        return take_code(path, self.scratch, inner=found)

    def _reach(self, entry: Path, named: Path | None) -> Path | None:
        """Return the place in which a system's chart must lie, or None if it may lie anywhere."""
        if entry.is_dir() or named is None:
            return entry
        return None if self.named_in_full else entry.parent

    def _look_in(self, folder: Path) -> Found:
        if not self.command:
            return find_program(folder) if self.whole_programs else find_player(folder)
        only = only_thing_in(folder)
        is_packed = only and is_zip(only) and not own_files(self.command, folder)
        return Found(only if only and is_packed else folder)

    def _take_program(self, file: Path, *, with_its_folder: bool) -> Player:
        command = ["python"] * (is_python(file) or is_notebook(file))
        if with_its_folder:
            word = file.name if file.name == "main.py" else f"./{file.name}"
            return take_code(file.parent, self.scratch, [*command, word], inner=file)
        return take_code(file, self.scratch, [*command, f"./{file.name}"], folder=file.parent)

    def _take_zip(self, archive: Path, zips: int) -> Player:
        if zips == MAX_NESTED_ZIPS:
            raise InputError(f"{archive} lies within {zips} other zips; zip its folder just once")
        folder = inside = unpacked(archive, self.scratch)
        only = only_thing_in(folder)
        if self.command and only and only.is_dir() and not own_files(self.command, folder):
            inside = only
        player = self.take(inside, zips=zips + 1)
        shutil.rmtree(folder.parent)
        return as_if_from(player, folder, archive)


def as_if_from(player: Player, place: Path, shown: Path) -> Player:
    """Replace a temporary folder, in a player's paths and messages, with the path `shown`."""
    if isinstance(player, Unplayable):
        return replace(player, reason=player.reason.replace(str(place), str(shown)))
    if isinstance(player, Submitted):
        original = shown / player.submission.original.relative_to(place)
        return replace(player, submission=replace(player.submission, original=original))
    return player
