"""A submitted player's files. It plays from a private copy, so it sees nothing around them."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from bj_bench.engine import InputError
from bj_bench.harness.programs import Program, is_program, own_files, ready_to_run

MAX_MB = 256
MAX_FILES = 10_000
ENTRY_POINTS = ("__init__.py", "player.py")


@dataclass(frozen=True)
class Submission:
    original: Path
    copy: Path
    companions: tuple[Path, ...] = ()  # other files that its command names, copied beside it
    program: Program | None = None  # None: a Python module
    refusal: str | None = None  # why it cannot play; that is the entry's fault, not the run's

    @classmethod
    def take(
        cls,
        original: Path,
        scratch: Path,
        *,
        companions: Sequence[Path] = (),
        command: Sequence[str] | None = None,
        folder: Path | None = None,
        named: Path | None = None,
    ) -> Self:
        """Copy a file or a folder to a folder of its own under `scratch`.

        Args:
            command: What runs it, with paths relative to `folder`.
            named: The part of its path that the organiser wrote. Only that may pass through links.
        """
        home = Path(tempfile.mkdtemp(dir=scratch)).resolve()
        taken = cls(original, home / own_name(original), tuple(companions))
        try:
            _refuse_links(original, named or original.parent)
            _copy([original, *companions], home)
            if command is not None:
                return taken._run_by(command, folder or original)
            if original.is_dir() and not is_module(original):
                raise InputError(f"{original} has neither {' nor '.join(ENTRY_POINTS)} in it")
            return taken if is_module(original) else taken._run_by([str(original)], Path())
        except InputError as error:
            return replace(taken, refusal=str(error))
        except OSError as error:
            if error.filename is None or Path(error.filename).is_relative_to(home):
                raise  # the scratch disk is at fault
            return replace(taken, refusal=f"{error.filename} cannot be read: {error.strerror}")

    def with_original_paths(self, text: str) -> str:
        """A traceback as it would read had the original been run."""
        for original in (self.original, *self.companions):
            text = text.replace(str(self.copy.parent / own_name(original)), str(original))
        return text

    def sha256(self) -> str:
        return fingerprint(self.copy.parent if self.companions or self.refusal else self.copy)

    def _run_by(self, command: Sequence[str], folder: Path) -> Self:
        words, files = list(command), own_files(command, folder)
        if folder == self.original:
            home = self.copy
            copies = {place: home / command[place] for place in files}
            copies = {
                at: path for at, path in copies.items() if path.resolve().is_relative_to(home)
            }
        else:
            home = self.copy.parent
            copies = {place: home / own_name(path) for place, path in files.items()}
        for place, path in copies.items():
            words[place] = str(path)
        if 0 not in copies and os.sep in words[0]:
            words[0] = str(folder / os.path.expanduser(words[0]))
            if folder == self.original and not os.path.isabs(command[0]):
                raise InputError(f"{words[0]} is missing from its folder")
        return replace(self, program=ready_to_run(words, home, own_program=0 in copies))


def own_name(path: Path) -> str:
    return os.path.basename(os.path.abspath(path))


def is_module(path: Path) -> bool:
    """Whether a path is a Python player: a .py file, or a folder with an entry point."""
    if path.is_dir():
        return any((path / name).is_file() for name in ENTRY_POINTS)
    return path.is_file() and path.suffix == ".py"


def is_entry(path: Path) -> bool:
    """Whether a path was meant as a player, even if it cannot play."""
    if path.is_symlink() or is_module(path) or is_program(path):
        return True
    return os.access(path, os.R_OK) and path.is_dir() and any(path.rglob("*.py"))


def fingerprint(path: Path) -> str:
    """The SHA-256 of a file; of a folder, that of its files' names and hashes."""
    if not path.is_dir():
        return hashlib.sha256(path.read_bytes()).hexdigest()
    listing = (
        f"{fingerprint(file)}  {file.relative_to(path).as_posix()}\n" for file in _files(path)
    )
    return hashlib.sha256(os.fsencode("".join(listing))).hexdigest()


def _copy(originals: list[Path], home: Path) -> None:
    targets, size = {}, 0
    for original in originals:
        for file in _files(original):
            targets[file] = home / own_name(original) / file.relative_to(original)
            size += file.stat().st_size
            if len(targets) > MAX_FILES or size > MAX_MB * 2**20:
                limit = f"{MAX_FILES:,} files or {MAX_MB} MB"
                raise InputError(f"{originals[0]} is over the limit of {limit}")
    for file, target in targets.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)


def _refuse_links(path: Path, named: Path) -> None:
    for folder in path.parents:
        if named in folder.parents and folder.is_symlink():
            raise _not_plain(folder)


def _files(path: Path) -> Iterator[Path]:
    """A submission's files in a fixed order, less hidden ones and caches."""
    pending = [path]
    while pending:
        entry = pending.pop()
        # A link could point at a deck, and copying would hand its contents to the player.
        if entry.is_symlink() or not (entry.is_dir() or entry.is_file()):
            raise _not_plain(entry)
        if entry.is_file():
            yield entry
        else:
            inside = sorted(entry.iterdir(), reverse=True)
            pending += [each for each in inside if not each.name.startswith((".", "__pycache__"))]


def _not_plain(path: Path) -> InputError:
    return InputError(f"{path} is a link or a special file; a player may have plain files only")
