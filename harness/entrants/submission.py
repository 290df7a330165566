"""A submitted player's files. It plays from a private copy, so it sees nothing around them."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from bj_bench.engine import InputError

MAX_MB = 256
MAX_FILES = 10_000
MAX_DEPTH = 32
LEFT_OUT = (".", "__pycache__", "__MACOSX")

entry_mb = ContextVar("the most megabytes in an entry", default=MAX_MB)


class TooLargeError(InputError):
    """An entry is over a limit."""


@dataclass(frozen=True)
class Submission:
    original: Path
    home: Path  # a folder of its own, which holds the copies
    companions: tuple[Path, ...] = ()  # other files that its command names, copied beside it
    fixed_hash: str | None = None  # stands for the copy's own, if the copy has been rewritten

    @property
    def copy(self) -> Path:
        return self.home / own_name(self.original)

    def copy_files(self, named: Path) -> None:
        """Make the private copy. Only `named`, the path that the organiser wrote, may be a link."""
        refuse_links(self.original, named)
        for original, file in files_within_limits([self.original, *self.companions]):
            target = self.home / own_name(original) / file.relative_to(original)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)

    def with_original_paths(self, text: str) -> str:
        """Rewrite a traceback as it would read had the original files been run."""
        for original in (self.original, *self.companions):
            text = text.replace(str(self.home / own_name(original)), str(original))
        return text

    def sha256(self) -> str:
        return self.fixed_hash or hash_files(self.home if self.companions else self.copy)


@contextmanager
def entries_up_to(megabytes: int) -> Iterator[None]:
    """Set the limit on the size of the entries that are taken in within this block."""
    token = entry_mb.set(megabytes)
    try:
        yield
    finally:
        entry_mb.reset(token)


def check_size(subject: object, files: int = 0, size: int = 0, depth: int = 0) -> None:
    if files > MAX_FILES or size > entry_mb.get() * 2**20:
        limit = f"{MAX_FILES:,} files or {entry_mb.get():,} MB"
        raise TooLargeError(
            f"{subject} is over the limit of {limit}; leave out what it does not need"
            + ", or raise limits.entry_mb" * (files <= MAX_FILES)
        )
    if depth > MAX_DEPTH:
        raise TooLargeError(
            f"{subject} has folders nested more than {MAX_DEPTH} deep; flatten them"
        )


def own_name(path: Path) -> str:
    return os.path.basename(os.path.abspath(path))


def hash_files(path: Path) -> str:
    """Return the SHA-256 of a file, or for a folder, that of its files' names and hashes."""
    if not path.is_dir():
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    listing = (
        f"{hash_files(file)}  {file.relative_to(path).as_posix()}\n"
        for file in files_of(path, limited=False)
    )
    return hashlib.sha256(os.fsencode("".join(listing))).hexdigest()


def hash_source(*paths: Path) -> str:
    """Hash files and folders of bj-bench's own, data included, the same way on every system."""
    digest = hashlib.sha256()
    for path in paths:
        files = {each.relative_to(path).parts: each for each in (path, *path.rglob("*"))}
        for parts, file in sorted(files.items()):
            if file.is_file() and not any(part.startswith(LEFT_OUT) for part in parts):
                digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def files_within_limits(originals: list[Path]) -> list[tuple[Path, Path]]:
    """List an entry's files as pairs of an original and a file in it, or refuse a large entry."""
    files, size = [], 0
    for original in originals:
        for file in files_of(original):
            files.append((original, file))
            size += file.stat().st_size
            check_size(originals[0], len(files), size)
    return files


def refuse_links(path: Path, named: Path) -> None:
    for folder in path.parents:
        if named in folder.parents and folder.is_symlink():
            raise not_plain(folder)


def files_of(path: Path, *, limited: bool = True) -> Iterator[Path]:
    """Yield a submission's files in a fixed order, without hidden files and caches."""
    pending, folders = [(path, 0)], 0
    while pending:
        entry, depth = pending.pop()
        # A link could point at a deck, and copying would hand its contents to the player.
        if entry.is_symlink() or not (entry.is_dir() or entry.is_file()):
            raise not_plain(entry)
        if entry.is_file():
            yield entry
        else:
            folders += 1
            if limited:
                check_size(path, files=folders, depth=depth)
            inside = (each for each in entry.iterdir() if not each.name.startswith(LEFT_OUT))
            pending += [(each, depth + 1) for each in sorted(inside, reverse=True)]


def not_plain(path: Path) -> InputError:
    return InputError(
        f"{path} is a link or a special file; a player may have plain files only, so leave it "
        "out, and any virtual environment too"
    )
