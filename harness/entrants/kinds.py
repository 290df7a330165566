"""The kinds of player. Each has its seat in `seats.registry`."""

import os
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Self

from bj_bench import players
from bj_bench.engine import Action, Rules

from .chart_cells import ChartCells, note_on_fallbacks
from .programs import find_installed
from .submission import Submission, hash_files, hash_source


@dataclass(frozen=True)
class Player(ABC):
    """Code, a chart or a language model that decides."""

    note: str | None = field(default=None, kw_only=True)  # says how the entry's files were read
    is_confined = False  # it is someone's own code, which runs in a sandbox

    @property
    def is_probed(self) -> bool:
        """Whether it is first tried on throwaway decks, to see how it must be played."""
        return self.is_confined

    @property
    def could_peek(self) -> bool:
        """Whether it might find out the order of the decks, so that its luck must be watched."""
        return self.is_confined

    @property
    def can_forfeit(self) -> bool:
        """Whether it might have a fault on a deck that has not been played."""
        return self.is_confined

    @abstractmethod
    def sha256(self) -> str:
        """Hash whatever decides the player's moves."""

    def notes(self, rules: Rules) -> list[str]:
        """Tell the author how the entry was read, and how it is played under these rules."""
        return [self.note] if self.note else []

    def defines(self, function: str) -> bool:
        """Whether the player is submitted Python code with this function, or its batched form."""
        return False

    def command(self) -> list[str]:
        """Return the command that runs the player, if any, without the path of its private copy."""
        return []


@dataclass(frozen=True)
class BuiltIn(Player):
    name: str

    def module(self) -> ModuleType:
        return import_module(f"bj_bench.players.{self.name}")

    def sha256(self) -> str:
        package = Path(players.__file__).with_name(self.name)
        return hash_source(package if package.is_dir() else package.with_suffix(".py"))


@dataclass(frozen=True)
class Chart(Player):
    cells: ChartCells
    text_hash: str

    def sha256(self) -> str:
        return self.text_hash

    def notes(self, rules: Rules) -> list[str]:
        fallbacks = None if Action.DOUBLE in rules.spec.actions else note_on_fallbacks(self.cells)
        return [note for note in (self.note, fallbacks) if note]


@dataclass(frozen=True)
class Submitted(Player):
    """Code that plays from a private copy of its files."""

    submission: Submission
    variables: tuple[str, ...] = field(default=(), kw_only=True)  # of the environment, passed on
    skips_probe: bool = field(default=False, kw_only=True)
    is_confined = True

    @property
    def is_probed(self) -> bool:
        return not self.skips_probe

    def sha256(self) -> str:
        return self.submission.sha256()

    def interpreters(self) -> set[Path]:
        """Return the installed programs that the player needs."""
        return set()

    def moved_to(self, home: Path) -> Self:
        """Return the same player for another machine, where its private copy lies in `home`."""
        return replace(self, submission=replace(self.submission, home=home))


@dataclass(frozen=True)
class Module(Submitted):
    """A Python file or package."""

    inner: str = ""  # where the player lies in a folder, if that is not itself a package

    def defines(self, function: str) -> bool:
        """Search the source as text, since the code may run only in the sandbox."""
        definition = re.compile(rb"(?m)^[ \t]*def +%b(_batch)? *\(" % function.encode())
        files = self.submission.home.rglob("*.py")
        return any(file.is_file() and definition.search(file.read_bytes()) for file in files)


@dataclass(frozen=True)
class Program(Submitted):
    """A command, in any language, that is ready to run."""

    words: list[str]
    folder: Path  # its working directory
    interpreter: str | None  # the name by which `words[0]` was found; None for an entry's own file

    def command(self) -> list[str]:
        words = os.path.realpath(self.words[0]), *self.words[1:]
        return [word.replace(str(self.submission.home), "") for word in words]

    def interpreters(self) -> set[Path]:
        return set() if self.interpreter is None else {Path(self.words[0])}

    def moved_to(self, home: Path) -> Self:
        old = str(self.submission.home)
        folder, *words = (each.replace(old, str(home)) for each in (str(self.folder), *self.words))
        if self.interpreter is None:
            os.chmod(words[0], 0o700)
        else:
            words[0] = str(find_installed(self.interpreter))
        return replace(super().moved_to(home), words=words, folder=Path(folder))


@dataclass(frozen=True)
class Source(Submitted):
    """Code in another language than Python. It has no seat, as building makes it a `Program`."""

    main: Path  # the file that the build starts from, in the private copy
    folder: Path  # its working directory


@dataclass(frozen=True)
class DebuggedModule(Player):
    """The user's own module, which runs unconfined, in this process, from its original files."""

    path: Path
    inner: str = ""

    def sha256(self) -> str:
        return hash_files(self.path)


@dataclass(frozen=True)
class Unplayable(Player):
    """An entry that is missing or could not be read, which does not stop the run."""

    reason: str
    hash_so_far: str  # the hash of as much as could be read
    is_confined: bool = False
    code: str = "unreadable"  # which is a fault; or else the code of an `Absence`, which is none
    traceback: str = ""  # a compiler's first errors

    def sha256(self) -> str:
        return self.hash_so_far
