"""A player's file or folder as it was at a git revision."""

import os
import subprocess
import tarfile
import tempfile
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from .submission import MAX_FILES, MAX_MB, own_name


def earlier_version(path: Path, revision: str, scratch: Path) -> Path:
    """Write it out under `scratch`, and return where."""
    home, name = Path(tempfile.mkdtemp(dir=scratch)), own_name(path)
    folder = os.path.dirname(os.path.abspath(path))
    command = ["git", "--literal-pathspecs", "-C", folder, "archive", "--end-of-options"]
    with tempfile.TemporaryFile(dir=scratch) as archive:
        try:
            done = subprocess.run(
                [*command, revision, name], stdout=archive, stderr=subprocess.PIPE, check=False
            )
        except FileNotFoundError:
            raise InputError("`revision` needs git, which is not on PATH") from None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
            raise InputError(f"git cannot give {path} at {quoted(revision)}: {cause}")
        archive.seek(0)
        with tarfile.open(fileobj=archive) as files:
            _unpack(files, home, f"{path} at {quoted(revision)}")
    return home / name


def _unpack(archive: tarfile.TarFile, home: Path, subject: str) -> None:
    files = [member for member in archive if not member.isdir()]
    if len(files) > MAX_FILES or sum(file.size for file in files) > MAX_MB * 2**20:
        raise InputError(f"{subject} is over the limit of {MAX_FILES:,} files or {MAX_MB} MB")
    for file in files:
        target = (home / file.name).resolve()
        content = archive.extractfile(file) if file.isfile() else None
        if content is None or not target.is_relative_to(home.resolve()):
            raise InputError(f"{subject}: {file.name} is not a plain file")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content.read())
