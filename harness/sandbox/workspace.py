"""A process's scratch space: the one folder that it may write in, which goes when it ends."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ..core.scratch import remove_folder
from .budget import OverLimitError

MAX_NEW_FILES = 2000
MAX_NEW_DEPTH = 32  # the time to look at a file grows with its depth
_MOST_MIRRORED = 500  # of a larger entry, only the top folder accepts files
_BLOCK = 4096  # what even an empty file is taken to cost
_UNLISTABLE = "made folders that cannot be listed"


class Workspace:
    """A workspace holds a home, a temporary folder and a working directory.

    The working directory starts as a mirror of the player's files: real folders, with a link to
    each file. So a relative path reads its own data or makes a new file, and changes nothing.
    Windows and WebAssembly cannot use such `links`, so there the mirror holds copies.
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
        self._paths_at_start = set(map(str, self._writable))
        self._sizes_at_start = [*self._sizes()]
        for each in self._writable:
            os.utime(each, (0, 0))

    def mirror_of(self, folder: Path) -> Path:
        """Return the folder in the workspace that stands in for one of the player's folders."""
        return self.root / "work" / folder.resolve().relative_to(self._files)

    def variables(self) -> dict[str, str]:
        return {"HOME": str(self.home), "TMPDIR": str(self.temporary)}

    def is_untouched(self, pid: int) -> bool:
        """Tell quickly, without pausing the process, whether it has written nothing."""
        with suppress(OSError, OverLimitError):
            if self._links:
                return not any(os.lstat(each).st_mtime for each in self._writable)
            # Nothing stops a player that has copies from setting their times back.
            sizes = [*islice(self._sizes(), len(self._sizes_at_start) + 1)]
            return sizes == self._sizes_at_start and not any(self._deleted_sizes(pid))
        return False

    def check(self, *pids: int) -> None:
        """Raise if the processes hold too much. They must be paused, or they could hide files."""
        most_files = len(self._sizes_at_start) + MAX_NEW_FILES
        try:
            sizes = [*islice(self._sizes(), most_files + 1), *self._deleted_sizes(*pids)]
        except OSError:  # a path is too long, or the player has locked a folder
            raise _over_limit(_UNLISTABLE) from None
        if len(sizes) > most_files:
            raise _over_limit(f"made more than {MAX_NEW_FILES:,} files")
        if sum(sizes) - sum(self._sizes_at_start) > self._megabytes * 2**20:
            raise _over_limit(
                f"wrote more than {self._megabytes} MB (limits.scratch_mb)", "scratch"
            )

    def remove(self) -> None:
        remove_folder(self.root)

    def _mirror(self) -> None:
        is_small = not self._links or not any(islice(self._files.rglob("*"), _MOST_MIRRORED, None))
        pending = [self._files]
        while pending:
            (mirror := self.mirror_of(folder := pending.pop())).mkdir()
            self._writable.append(mirror)
            for entry in folder.iterdir():
                if entry.is_dir() and (is_small or folder == self._files):
                    pending.append(entry)
                elif not self._links or (entry.suffix == ".log" and entry.is_file()):
                    # A log is always copied, so that the player can append to it.
                    self._writable.append(shutil.copyfile(entry, mirror / entry.name))
                else:
                    (mirror / entry.name).symlink_to(entry)

    def _sizes(self) -> Iterator[int]:
        """Yield the size of each file and folder. Raise if new folders are nested too deeply."""
        pending = [(str(self.root), 0)]
        while pending:
            folder, depth = pending.pop()
            if depth > MAX_NEW_DEPTH:
                raise _over_limit(f"{_UNLISTABLE}: they are nested more than {MAX_NEW_DEPTH} deep")
            with os.scandir(folder) as entries:
                for entry in entries:
                    # On Windows, `entry.stat()` gives a stale size for a file that is open.
                    yield max(os.lstat(entry.path).st_size, _BLOCK)
                    if entry.is_dir(follow_symlinks=False):
                        is_new = entry.path not in self._paths_at_start
                        pending.append((entry.path, depth + is_new))

    def _deleted_sizes(self, *pids: int) -> Iterator[int]:
        """A deleted file takes up room for as long as it is open, or mapped into memory."""
        sizes = {inode: size for pid in pids for inode, size in self._deleted_by(pid).items()}
        return iter(sizes.values())

    def _deleted_by(self, pid: int) -> dict[int, int]:
        ours = re.compile(re.escape(os.fsencode(self.root)) + rb"/.* \(deleted\)", re.DOTALL)
        sizes: dict[int, int] = {}  # by inode
        for thread in Path(f"/proc/{pid}/task").glob("*"):  # any live thread shows all the files
            with suppress(OSError):
                if not (maps := (thread / "maps").read_bytes()):
                    continue
                for line in filter(ours.search, maps.splitlines()):
                    sizes[int(line.split()[4])] = self._megabytes * 2**20  # no file can be larger
                for link in (thread / "fd").iterdir():
                    if ours.fullmatch(os.readlink(os.fsencode(link))):
                        sizes[link.stat().st_ino] = link.stat().st_size
                break
        return sizes


def _over_limit(message: str, code: str = "scratch_files") -> OverLimitError:
    return OverLimitError(message, kind="scratch", code=code)
