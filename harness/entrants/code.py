"""Taking a private copy of code, as a module or as a program that is ready to run."""

import errno
import os
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bj_bench.engine import InputError

from .forms import ENTRY_POINTS, is_notebook, is_package, is_python
from .kinds import Module, Player, Program, Unplayable
from .notebooks import read_notebook
from .programs import find_installed, interpreter_words, own_files
from .submission import Submission, hash_files, own_name


def take_code(
    original: Path,
    scratch: Path,
    command: Sequence[str] | None = None,
    *,
    folder: Path | None = None,
    companions: Sequence[Path] = (),
    named: Path | None = None,
    inner: Path | None = None,
) -> Module | Program | Unplayable:
    """Copy a file or a folder to a folder of its own under `scratch`.

    Args:
        command: Runs the entry. Its paths are relative to `folder`, which is by default the entry.
        named: The part of the path that the organiser wrote. Only that may pass through links.
        inner: The file or package inside that is the player, if that is not the entry itself.
    """
    home = Path(tempfile.mkdtemp(dir=scratch)).resolve()
    submission = Submission(original, home, tuple(companions))
    try:
        submission.copy_files(named or original.parent)
        within = (inner or original).relative_to(original)
        if is_notebook(code := original / within):
            submission = _with_notebook(submission, within, is_program=command is not None)
        if command is not None:
            return _program(submission, command, folder or original)
        if is_package(code) or is_python(code) or is_notebook(code):
            return Module(submission, "/".join(within.parts))
        if original.is_dir():
            raise InputError(f"{original} has neither {' nor '.join(ENTRY_POINTS)} in it")
        return _program(submission, [str(original)], Path())
    except Exception as error:
        reason = submission.with_original_paths(why_unreadable(original, error))
        return Unplayable(reason, hash_files(home), is_confined=True)


def _with_notebook(submission: Submission, within: Path, *, is_program: bool) -> Submission:
    """Make a notebook's copy ready to run. Its hash is of its code, without its outputs."""
    notebook = read_notebook(submission.original / within, is_program=is_program)
    copy = submission.copy / within
    copy.write_text(notebook.identity, "utf-8", errors="replace")
    submission = replace(submission, fixed_hash=submission.sha256())
    copy.write_text(notebook.runnable, "utf-8")
    return submission


def why_unreadable(entry: Path, error: Exception) -> str:
    """Word any error as an entry's own fault, so that the others play. A full disk is raised."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        raise error
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or entry} cannot be read: {error.strerror}"
    return f"{entry} cannot be read: {type(error).__name__}: {error}"


def take_command(command: list[str], folder: Path, scratch: Path) -> tuple[Path, Player]:
    """Copy the files that a command names. Return the first file, and the player."""
    files = own_files(command, folder)
    if 0 not in files:
        word = command[0]
        installed = find_installed(str(folder / word) if os.path.dirname(word) else word)
        files = files or {0: installed.resolve()}
    original, *companions = paths = list(dict.fromkeys(files.values()))
    if len({own_name(path) for path in paths}) < len(paths):
        raise InputError("the command names two files of one name; put them in a `path` folder")
    return original, take_code(original, scratch, command, folder=folder, companions=companions)


def _program(submission: Submission, command: Sequence[str], folder: Path) -> Program:
    """Rewrite a command so that it names the private copies of the player's files."""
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
    elif os.path.dirname(words[0]):
        words[0] = str(folder / os.path.expanduser(words[0]))
        if runs_in_own_folder and not os.path.isabs(command[0]):
            raise InputError(f"{words[0]} is missing from its folder")
    return Program(submission, [str(find_installed(words[0])), *words[1:]], home, words[0])
