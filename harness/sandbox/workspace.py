"""A process's scratch space: the one folder that it may write in, which goes when it ends."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from .budget import OverLimitError

MAX_NEW_FILES = 2000
_MOST_MIRRORED = 500  # of a larger entry, only the top folder accepts files
_BLOCK = 4096  # what even an empty file is taken to cost


class Workspace:
    """Holds a home, a temporary folder and a working directory.

    The working directory starts as a mirror of the player's files: real folders, with a link to
    each file. So a relative path reads its own data or makes a new file, and changes nothing.
    Windows and WebAssembly have no use of such `links`, so there it holds copies.
    """

    def __init__(self, files: Path, megabytes: int, *, links: bool = True) -> None:
        self._files, self._megabytes = files.resolve(), megabytes
        self._links = links
        self.root = Path(tempfile.mkdtemp(prefix="scratch-", dir=self._files.parent))
        self.home, self.temporary = self.root / "home", self.root / "tmp"
        self._writable = [self.root, self.home, self.temporary]  # its folders, and any logs
        self.home.mkdir()
        self.temporary.mkdir()
        self._mirror()
        self._sizes_at_start = [*self._sizes()]
        for each in self._writable:
            os.utime(each, (0, 0))

    def mirror_of(self, folder: Path) -> Path:
        """What stands in for one of the player's folders."""
        return self.root / "work" / folder.resolve().relative_to(self._files)

    def variables(self) -> dict[str, str]:
        """The environment that points a player to its own folders."""
        return {"HOME": str(self.home), "TMPDIR": str(self.temporary)}

    def is_untouched(self, pid: int) -> bool:
        """A quick look, for which the process need not be paused."""
        with suppress(OSError):
            if self._links:
                return not any(os.lstat(each).st_mtime for each in self._writable)
            # Nothing stops a player that has copies from setting their times back.
            sizes = [*islice(self._sizes(), len(self._sizes_at_start) + 1)]
            return sizes == self._sizes_at_start and not any(self._deleted_sizes(pid))
        return False

    def check(self, pid: int) -> None:
        """Raise if the process holds too much. It must be paused, or it could hide files."""
        most_files = len(self._sizes_at_start) + MAX_NEW_FILES
        try:
            sizes = [*islice(self._sizes(), most_files + 1), *self._deleted_sizes(pid)]
        except OSError:  # its folders are nested too deep to be named
            raise _over_limit("made folders that cannot be listed") from None
        if len(sizes) > most_files:
            raise _over_limit(f"made more than {MAX_NEW_FILES:,} files")
        if sum(sizes) - sum(self._sizes_at_start) > self._megabytes * 2**20:
            raise _over_limit(f"wrote more than {self._megabytes} MB (limits.scratch_mb)")

    def remove(self) -> None:
        """Folders are moved up as they are met, so that no depth of nesting can stop this."""
        flat = Path(tempfile.mkdtemp(dir=self.root.parent))
        names = (flat / str(number) for number in count())
        pending = [self.root]
        while pending:
            for entry in (folder := pending.pop()).iterdir():
                if not entry.is_symlink() and entry.is_dir():
                    pending.append(entry.rename(next(names)))
                else:
                    entry.unlink()
            folder.rmdir()
        flat.rmdir()

    def _mirror(self) -> None:
        is_small = not self._links or not any(islice(self._files.rglob("*"), _MOST_MIRRORED, None))
        pending = [self._files]
        while pending:
            (mirror := self.mirror_of(folder := pending.pop())).mkdir()
            self._writable.append(mirror)
            for entry in folder.iterdir():
                if entry.is_dir() and (is_small or folder == self._files):
                    pending.append(entry)
                elif not self._links or (entry.suffix == ".log" and entry.is_file()):  # to add to
                    self._writable.append(shutil.copyfile(entry, mirror / entry.name))
                else:
                    (mirror / entry.name).symlink_to(entry)

    def _sizes(self) -> Iterator[int]:
        pending = [str(self.root)]
        while pending:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    yield max(entry.stat(follow_symlinks=False).st_size, _BLOCK)
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)

    def _deleted_sizes(self, pid: int) -> Iterator[int]:
        """A deleted file takes up room for as long as it is open, or mapped into memory."""
        ours = re.compile(re.escape(os.fsencode(self.root)) + rb"/.* \(deleted\)", re.DOTALL)
        sizes: dict[int, int] = {}  # by inode
        for thread in Path(f"/proc/{pid}/task").glob("*"):  # any that still lives shows them all
            with suppress(OSError):
                if not (maps := (thread / "maps").read_bytes()):
                    continue
                for line in filter(ours.search, maps.splitlines()):
                    sizes[int(line.split()[4])] = self._megabytes * 2**20  # it can be no larger
                for link in (thread / "fd").iterdir():
                    if ours.fullmatch(os.readlink(os.fsencode(link))):
                        sizes[link.stat().st_ino] = link.stat().st_size
                break
        return iter(sizes.values())


def _over_limit(message: str) -> OverLimitError:
    return OverLimitError(message, kind="scratch")
