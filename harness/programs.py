"""Working out what a command runs, and which of the files that it names are the player's."""

import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

_SCRIPT = b"#!"
_MAGIC = (_SCRIPT, b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # the last two: macOS


@dataclass(frozen=True)
class Program:
    """A command that is ready to run."""

    words: list[str]
    folder: Path  # its working directory
    interpreter: Path | None = None  # the installed program that it begins with, if not its own
    called: str | None = None  # the word by which that was found


def is_program(path: Path) -> bool:
    """Whether a file is compiled code, or a script that names its interpreter."""
    try:
        return path.is_file() and _first_line(path).startswith(_MAGIC)
    except OSError:
        return False


def own_files(command: Sequence[str], folder: Path) -> dict[int, Path]:
    """The words of a command that name the player's files, by their place."""
    paths = {place: folder / os.path.expanduser(word) for place, word in enumerate(command)}
    files = {place: path for place, path in paths.items() if os.path.lexists(path)}
    points_away = os.path.isabs(command[0]) or os.path.islink(paths[0])
    is_installed = points_away and Path(os.path.realpath(paths[0])).parent.name == "bin"
    if 0 in files and (is_installed or paths[0].is_dir()):
        del files[0]
    return files


def ready_to_run(words: list[str], folder: Path, *, own_program: bool) -> Program:
    """`words` name the player's files by their copies; `own_program`: the first is one of them."""
    if own_program:
        first_line = _first_line(Path(words[0]))
        if not first_line.startswith(_SCRIPT):
            os.chmod(words[0], 0o700)  # an archive may have lost the right to run it
            return Program(words, folder)
        words = [*_interpreter_of(first_line), *words]
    interpreter = find_installed(words[0])
    return Program([str(interpreter), *words[1:]], folder, interpreter, called=words[0])


def find_installed(name: str) -> Path:
    """Where a program is. Python is this one, as the first on PATH is often a shell's stand-in."""
    found = sys.executable if name in ("python", "python3") else shutil.which(name)
    if found is None:
        raise InputError(f"the program {quoted(name)} is neither the player's file nor on PATH")
    return Path(found).resolve()


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline(256)


def _interpreter_of(first_line: bytes) -> list[str]:
    """By its name alone: a stranger's script must not be able to run any file that it likes."""
    program, *options = first_line[len(_SCRIPT) :].decode(errors="replace").split() or [""]
    if os.path.basename(program) == "env" and (rest := [w for w in options if w != "-S"]):
        program, *options = rest
    return [os.path.basename(program).replace("\0", ""), *options]
