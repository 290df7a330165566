"""Finding every entry that a path, a glob, a command or a class's export stands for."""

import glob
import os
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from bj_bench.engine import InputError

from ..entrants.code import take_command
from ..entrants.entrant import Entrant
from ..entrants.exports import read_export
from ..entrants.first_release import take_as_released
from ..entrants.forms import default_name, is_passed_over
from ..entrants.intake import Intake
from ..entrants.kinds import Player
from ..entrants.roster import named_by_roster, with_namesakes_apart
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
            return self._in_export(entry.submissions, entry.roster, intake)
        if entry.path is not None:
            return self._by_path(entry.path, intake)
        return [_entrant(*take_command(entry.command or [], self.folder, self.scratch))]

    def _in_export(self, submissions: str, roster: str | None, intake: Intake) -> list[Entrant]:
        export, students = self._file(submissions), self._file(roster) if roster else None
        found = [*islice(read_export(export, intake, ignoring=students), MAX_PLAYERS + 1)]
        if len(found) > MAX_PLAYERS:
            raise InputError(TOO_MANY)
        if not found:
            self.warnings.append(f"{export} holds no entries")
        if students:
            found, warnings = named_by_roster(found, students)
            self.warnings += warnings
        return with_namesakes_apart(found)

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
