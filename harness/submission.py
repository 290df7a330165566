"""A submitted player's files. It plays from a private copy, so it sees nothing around them."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bj_bench.engine import InputError

MAX_MB = 256
MAX_FILES = 10_000
ENTRY_POINTS = ("__init__.py", "player.py")


@dataclass(frozen=True)
class Submission:
    original: Path
    copy: Path

    @classmethod
    def take(cls, original: Path, scratch: Path) -> Self:
        """Copy a file or a package folder to a folder of its own under `scratch`."""
        name = os.path.basename(os.path.abspath(original))
        copy = Path(tempfile.mkdtemp(dir=scratch)).resolve() / name
        try:
            for file in _within_limits(original):
                target = copy / file.relative_to(original)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
        except OSError as error:
            raise InputError(f"{error.filename}: cannot be copied: {error.strerror}") from None
        return cls(original, copy)

    def with_original_paths(self, text: str) -> str:
        """A traceback as it would read had the original been run."""
        return text.replace(str(self.copy), str(self.original))


def is_player(path: Path) -> bool:
    """Whether a path looks like a player: a .py file, or a folder with an entry point."""
    if path.is_dir():
        return any((path / name).is_file() for name in ENTRY_POINTS)
    return path.is_file() and path.suffix == ".py"


def fingerprint(path: Path) -> str:
    """The SHA-256 of a file; of a folder, that of its files' names and hashes."""
    if not path.is_dir():
        return hashlib.sha256(path.read_bytes()).hexdigest()
    listing = (
        f"{fingerprint(file)}  {file.relative_to(path).as_posix()}\n" for file in _files(path)
    )
    return hashlib.sha256(os.fsencode("".join(listing))).hexdigest()


def _within_limits(original: Path) -> list[Path]:
    files, size = [], 0
    for file in _files(original):
        files.append(file)
        size += file.stat().st_size
        if len(files) > MAX_FILES or size > MAX_MB * 2**20:
            raise InputError(f"{original}: over the limit of {MAX_FILES:,} files or {MAX_MB} MB")
    return files


def _files(path: Path) -> Iterator[Path]:
    """A submission's files in a fixed order, less hidden ones and caches."""
    if not path.is_dir():
        yield path
        return
    for entry in sorted(path.iterdir()):
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        # A link could point at a deck, and copying would hand its contents to the player.
        if entry.is_symlink() or not (entry.is_dir() or entry.is_file()):
            raise InputError(f"{entry}: a player's folder may hold plain files only, and no links")
        yield from _files(entry)
