"""Temporary folders that players write in, and their removal at any depth of nesting."""

import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

# The janitor waits until its input closes, which the system does when this process ends.
# It then loads this file by its path, so this file may import only the standard library.
_JANITOR = (
    "import sys; sys.stdin.read(); import runpy; "
    "runpy.run_path(sys.argv[1])['remove_folder'](sys.argv[2])"
)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Make a temporary folder that is removed even if this process is killed."""
    # On Windows, a killed player's files stay locked for a moment.
    with TemporaryDirectory(prefix="bj-bench-", ignore_cleanup_errors=True) as folder:
        command = [sys.executable, "-ISc", _JANITOR, __file__, folder]
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as janitor:
            try:
                yield Path(folder)
            finally:
                _flatten(folder)
                janitor.kill()


def remove_folder(root: str | Path) -> None:
    """Delete all of a folder that can be deleted, however deeply its contents are nested."""
    _flatten(root)
    shutil.rmtree(root, ignore_errors=True)


def _flatten(root: str | Path) -> None:
    """Move every nested folder up into `root`, since `shutil.rmtree` recurses at each level."""
    pending = [Path(root)]
    while pending:
        with suppress(OSError):
            status = (path := pending.pop()).lstat()
            is_junction = getattr(status, "st_reparse_tag", 0)  # a kind of link, on Windows
            if stat.S_ISDIR(status.st_mode) and not is_junction:
                path.chmod(stat.S_IRWXU)
                if path != Path(root):
                    path = path.rename(Path(root, os.urandom(8).hex()))
                pending += path.iterdir()
