"""From a path or a command to a player of the right kind."""

import errno
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bj_bench.engine import InputError

from .charts import is_chart, load_chart
from .kinds import Module, Player, Program, Unplayable
from .programs import find_installed, interpreter_words, is_program, own_files
from .submission import Submission, files_of, hash_files, own_name

ENTRY_POINTS = ("__init__.py", "player.py")


def is_module(path: Path) -> bool:
    """Whether a path is a Python player: a .py file, or a folder with an entry point."""
    if path.is_dir():
        return any((path / name).is_file() for name in ENTRY_POINTS)
    return path.is_file() and path.suffix == ".py"


def is_entry(path: Path) -> bool:
    """Whether a path was meant as a player, even if it cannot play."""
    try:
        if path.is_symlink() or is_module(path) or is_program(path):
            return True
        return path.is_dir() and any(file.suffix == ".py" for file in files_of(path))
    except (InputError, OSError):  # taking it in will say what is wrong
        return True


def take_player(
    path: Path, scratch: Path, command: Sequence[str] | None = None, named: Path | None = None
) -> Player:
    """A chart, a module or a program. The arguments are those of `take_code`."""
    return load_chart(path) if is_chart(path) else take_code(path, scratch, command, named=named)


def take_code(
    original: Path,
    scratch: Path,
    command: Sequence[str] | None = None,
    *,
    folder: Path | None = None,
    companions: Sequence[Path] = (),
    named: Path | None = None,
) -> Module | Program | Unplayable:
    """Copy a file or a folder to a folder of its own under `scratch`.

    Args:
        command: What runs it, with paths relative to `folder`, which is by default the entry.
        named: The part of its path that the organiser wrote. Only that may pass through links.
    """
    home = Path(tempfile.mkdtemp(dir=scratch)).resolve()
    submission = Submission(original, home, tuple(companions))
    try:
        submission.copy_files(named or original.parent)
        if command is not None:
            return _program(submission, command, folder or original)
        if is_module(original):
            return Module(submission)
        if original.is_dir():
            raise InputError(f"{original} has neither {' nor '.join(ENTRY_POINTS)} in it")
        return _program(submission, [str(original)], Path())
    except InputError as error:
        reason = str(error)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise  # the scratch disk is at fault
        file = submission.with_original_paths(str(error.filename or original))
        reason = f"{file} cannot be read: {error.strerror}"
    except Exception as error:  # whatever it is, it must not stop the others from playing
        reason = f"{original} cannot be read: {type(error).__name__}: {error}"
    return Unplayable(reason, hash_files(home), sandboxed=True)


def take_command(command: list[str], folder: Path, scratch: Path) -> tuple[Path, Player]:
    """The first file that a command names, and the program that it runs."""
    files = own_files(command, folder)
    if 0 not in files:
        installed = find_installed(str(folder / command[0]) if "/" in command[0] else command[0])
        files = files or {0: installed.resolve()}
    original, *companions = paths = list(dict.fromkeys(files.values()))
    if len({own_name(path) for path in paths}) < len(paths):
        raise InputError("the command names two files of one name; put them in a `path` folder")
    return original, take_code(original, scratch, command, folder=folder, companions=companions)


def default_name(path: Path) -> str:
    return own_name(path) if path.is_dir() else path.stem


def _program(submission: Submission, command: Sequence[str], folder: Path) -> Program:
    """The command, made to name the copies of the player's files."""
    files, runs_in_own_folder = own_files(command, folder), folder == submission.original
    if runs_in_own_folder:
        home = submission.copy
        copies = {place: home / command[place] for place in files}
        copies = {at: path for at, path in copies.items() if path.resolve().is_relative_to(home)}
    else:
        home = submission.home
        copies = {place: home / own_name(path) for place, path in files.items()}
    words = [str(copies.get(place, word)) for place, word in enumerate(command)]

    if 0 in copies:
        if not (interpreter := interpreter_words(copies[0])):
            copies[0].chmod(0o700)  # an archive may have lost the right to run it
            return Program(submission, words, home, interpreter=None)
        words = [*interpreter, *words]
    elif os.sep in words[0]:
        words[0] = str(folder / os.path.expanduser(words[0]))
        if runs_in_own_folder and not os.path.isabs(command[0]):
            raise InputError(f"{words[0]} is missing from its folder")
    return Program(submission, [str(find_installed(words[0])), *words[1:]], home, words[0])
