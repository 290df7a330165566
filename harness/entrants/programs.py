"""Working out what a command runs, and which of the files that it names are the player's."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

_SCRIPT = b"#!"
_ELF = b"\x7fELF"
_POSIX = _ELF, b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"  # the last two: macOS
_MAGIC = (_SCRIPT, b"MZ") if sys.platform == "win32" else (_SCRIPT, *_POSIX)


def is_program(path: Path) -> bool:
    """Tell whether a file is compiled code, or a script that names its interpreter."""
    try:
        return path.is_file() and _first_line(path).startswith(_MAGIC)
    except OSError:
        return False


def is_for_this_machine(program: Path) -> bool:
    """Tell whether compiled code is a whole program, for this system and processor."""
    with program.open("rb") as theirs, open(sys.executable, "rb") as ours:
        header, own = theirs.read(20), ours.read(20)
    if not own.startswith(_ELF):
        return not header.startswith(_ELF)
    is_linked = header[16:18] in (b"\2\0", b"\3\0") and ".so" not in program.suffixes
    return is_linked and (header[:6], header[18:]) == (own[:6], own[18:])


def own_files(command: Sequence[str], folder: Path) -> dict[int, Path]:
    """Find the words of a command that name the player's files, keyed by their positions."""
    paths = {place: folder / os.path.expanduser(word) for place, word in enumerate(command)}
    files = {place: path for place, path in paths.items() if os.path.lexists(path)}
    points_away = os.path.isabs(command[0]) or os.path.islink(paths[0])
    is_installed = points_away and (
        Path(os.path.realpath(paths[0])).parent.name == "bin"
        or (sys.platform == "win32" and not paths[0].is_relative_to(folder.absolute()))
    )
    if 0 in files and (is_installed or paths[0].is_dir()):
        del files[0]
    return files


def find_installed(name: str) -> Path:
    """Locate a program. "python" means this Python, as the one on PATH is often only a shim."""
    found = sys.executable if name in ("python", "python3") else shutil.which(name)
    if found is None:
        raise InputError(f"the program {quoted(name)} is neither the player's file nor on PATH")
    # Python knows that it is in a virtual environment only by the path that it was run from.
    path = Path(os.path.abspath(found))
    return path if (path.parent.parent / "pyvenv.cfg").is_file() else path.resolve()


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline(256)


def interpreter_words(script: Path) -> list[str]:
    """Return the command that a file's `#!` line names, or [] if it has no such line.

    Only the interpreter's name counts, or a stranger's script could run any file that it liked.
    """
    if not (first_line := _first_line(script)).startswith(_SCRIPT):
        return []
    program, *options = first_line[len(_SCRIPT) :].decode(errors="replace").split() or [""]
    if os.path.basename(program) == "env" and (rest := [w for w in options if w != "-S"]):
        program, *options = rest
    return [os.path.basename(program).replace("\0", ""), *options]
