"""A temporary folder that goes even if this process is killed."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

# It waits until its input closes, which the system does when this process ends.
_JANITOR = "import sys; sys.stdin.read(); import shutil; shutil.rmtree(sys.argv[1], True)"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    # On Windows, a killed player's files stay locked for a moment.
    with TemporaryDirectory(prefix="bj-bench-", ignore_cleanup_errors=True) as folder:
        command = [sys.executable, "-ISc", _JANITOR, folder]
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
                janitor.kill()
