"""A player's file or folder as a checkout of a git revision would give it."""

import os
import subprocess
import tempfile
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from .submission import check_size, own_name


def earlier_version(path: Path, revision: str, scratch: Path) -> Path:
    """Check out `path` at a revision under `scratch`, leaving the repository untouched."""
    home, name = Path(tempfile.mkdtemp(dir=scratch)).resolve(), own_name(path)
    subject = f"{path} at {quoted(revision)}"

    def git(*words: str, feed: bytes = b"") -> bytes:
        folder = os.path.dirname(os.path.abspath(path))
        command = ["git", "--literal-pathspecs", "-c", "core.splitIndex=false", "-C", folder]
        own_index = os.environ | {"GIT_INDEX_FILE": str(home / "index")}
        try:
            done = subprocess.run(
                [*command, *words], input=feed, env=own_index, capture_output=True
            )
        except FileNotFoundError:
            raise InputError("`revision` needs git, which is not on PATH") from None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
            raise InputError(f"git cannot give {subject}: {cause}")
        return done.stdout

    listing = git("ls-tree", "-rlz", "--end-of-options", revision, name)
    rows = [row.split(b"\t", 1) for row in listing.split(b"\0") if row]
    if not rows:
        raise InputError(f"git cannot give {subject}: that revision has no such file")
    sizes = (details.split()[-1] for details, _ in rows)  # a submodule's is "-"
    depth = max(file.count(b"/") for _, file in rows)
    check_size(subject, len(rows), sum(int(size) for size in sizes if size.isdigit()), depth)

    git("read-tree", "--end-of-options", revision)
    files = b"".join(file + b"\0" for _, file in rows)
    git("checkout-index", f"--prefix={home}/files/", "-z", "--stdin", feed=files)
    return home / "files" / os.fsdecode(git("rev-parse", "--show-prefix").rstrip(b"\n")) / name
