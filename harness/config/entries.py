"""Finding every entry that a path, a glob, a command or a class's export stands for."""

import glob
import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from bj_bench.engine import InputError

from ..core.arguments import inform
from ..entrants.class_list import read_class_list
from ..entrants.code import take_command
from ..entrants.entrant import Entrant
from ..entrants.exports import read_export
from ..entrants.first_release import take_as_released
from ..entrants.forms import default_name, is_passed_over
from ..entrants.intake import Intake
from ..entrants.kinds import Player
from ..entrants.roster import Register
from .paths import expand
from .schema import MAX_PLAYERS, EntrySection

TOO_MANY = f"more than the limit of {MAX_PLAYERS:,} players"


@dataclass
class Finder:
    """A finder takes in the entries of one config, and collects the warnings about them."""

    folder: Path  # the config's paths are relative to this
    scratch: Path
    whole_programs: bool = False
    first_release: bool = False
    warnings: list[str] = field(default_factory=list)
    secrets: list[Path] = field(default_factory=list)  # exports and rosters, hidden from players

    def find(self, entry: EntrySection) -> list[Entrant]:
        intake = Intake(self.scratch, entry.command, self.whole_programs)
        if entry.submissions is not None:
            return self._in_class(entry, intake)
        if entry.path is not None:
            return self._by_path(entry.path, intake)
        return [_entrant(*take_command(entry.command or [], self.folder, self.scratch))]

    def _in_class(self, entry: EntrySection, intake: Intake) -> list[Entrant]:
        paths = [self._file(each) for each in entry.submissions or []]
        roster = self._file(entry.roster) if entry.roster else None
        register = Register(read_class_list(roster) if roster else None)
        layout = entry.layout
        for path in paths:
            export = read_export(
                path,
                intake,
                layout,
                most=MAX_PLAYERS,
                ignoring=[*paths, roster] if roster else paths,
                is_a_student=register.knows,
            )
            if len(export.hand_ins) > MAX_PLAYERS:
                raise InputError(TOO_MANY)
            if not export.hand_ins:
                self.warnings.append(f"{path} holds no entries")
            register.add(export)
            if layout != "plain":
                layout = None  # late work seldom comes from the platform
        entrants = register.entrants()
        inform(register.summaries())
        self.warnings += register.warnings
        return entrants

    def _file(self, name: str) -> Path:
        matches = expand(name, self.folder)
        if len(matches) > 1:
            raise InputError(f"{len(matches)} files match {self.folder / name}; name one of them")
        self.secrets.append(path := matches[0] if matches else self.folder / name)
        return path

    def matches(self, pattern: str, what: str) -> tuple[list[Path], Path]:
        """Return what a path or a glob names, and the folder that it spells out in full."""
        parents = Path(pattern).expanduser().parents
        named = self.folder / next((part for part in parents if not glob.has_magic(str(part))), "")
        paths = expand(pattern, self.folder)
        is_glob = self._is_glob(pattern)
        if not paths and not (is_glob and named.is_dir()):
            raise InputError(f"no {what} found at {self.folder / pattern}")
        if is_glob:
            paths = [path for path in paths if not _is_passed_over(path, named)]
        if len(paths) > MAX_PLAYERS:
            raise InputError(TOO_MANY)
        if not paths:
            self.warnings.append(f"there are no entries yet at {self.folder / pattern}")
        return paths, named

    def _is_glob(self, pattern: str) -> bool:
        literal = self.folder / os.path.expanduser(pattern)
        return glob.has_magic(pattern) and not os.path.exists(literal)

    def _by_path(self, pattern: str, intake: Intake) -> list[Entrant]:
        paths, named = self.matches(pattern, "program" if self.whole_programs else "player")
        if not self._is_glob(pattern):
            intake.check_form(paths[0])
            intake = replace(intake, named_in_full=True)

        def take(path: Path) -> Player | None:
            if self.first_release:
                return take_as_released(path, self.scratch, intake.command, named)
            return intake.take(path, named)

        return [_entrant(path, player) for path in paths if (player := take(path))]


def _entrant(path: Path, player: Player) -> Entrant:
    return Entrant(default_name(path), path.as_posix(), player)


def _is_passed_over(path: Path, named: Path) -> bool:
    folders = (each for each in path.parents if named in each.parents)
    return any(map(is_passed_over, [path, *folders]))
