"""Finding the source to build in a folder, and taking it in."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bj_bench.engine import InputError

from .kinds import Source
from .languages import (
    CMAKE_LISTS,
    code_in,
    has_main,
    is_generated,
    is_named_as_a_test,
    is_source,
    language_of,
    uses_a_test_library,
)
from .programs import interpreter_words, is_for_this_machine, is_program
from .submission import Submission, hash_files

USUAL_NAMES = ("main", "bot", "player", "blackjack", "index", "app")
_SHELLS = ("sh", "bash", "zsh")  # beside source, such a script builds it or starts it
_MOST_LOOKED_FOR = 20
_DOCUMENTS = (".md", ".pdf", ".doc", ".docx", ".odt", ".html")


class Project:
    """The source, in any language but Python, among a folder's files. It may have none."""

    def __init__(self, folder: Path, files: list[Path]) -> None:
        self._folder, self._files = folder, files
        files = [file for file in files if not is_generated(file, folder)]
        self._sources = [*filter(is_source, files)]
        self._mains = [*filter(has_main, self._sources)]
        self._lists = [file for file in files if file.name == CMAKE_LISTS and self._sources]

    @property
    def uses_cmake(self) -> bool:
        return bool(self._lists)

    def reads(self, files: list[Path]) -> bool:
        """Tell whether the source names any of these files, which are then its data."""
        codes = map(code_in, self._sources if self._mains else [])
        return any(file.name in code for code in codes for file in files[:_MOST_LOOKED_FOR])

    def choice(self) -> list[Path]:
        """List what is meant to be run, or to be built: one file, if all is well."""
        return next(filter(None, self._choices()), []) if self._mains or self._lists else []

    def rivals(self, chosen: Path) -> list[Path]:
        """List the files that might have been meant in place of this one."""
        return [] if chosen.name == CMAKE_LISTS else self._likely_mains()

    def _choices(self) -> Iterator[list[Path]]:
        yield self._ready_made()
        yield _outermost(self._lists)
        mains = self._likely_mains()
        for name in USUAL_NAMES:
            yield _outermost([file for file in mains if file.stem.lower() == name])
        yield [file for file in mains if '"ready' in code_in(file)]
        yield mains

    def _likely_mains(self) -> list[Path]:
        """Tests and compiled classes count only if there is nothing else."""
        own = [file for file in self._mains if language_of(file) != "compiled Java"] or self._mains
        return [file for file in own if not is_a_test(file, self._folder)] or own

    def _ready_made(self) -> list[Path]:
        """List the one program beside the source, unless it is foreign or a build's leftover."""
        if any(file.name == "CMakeCache.txt" for file in self._files):
            return []
        programs = [file for file in self._files if is_program(file) and not is_built_from(file)]
        if len({*map(hash_files, programs)}) != 1:
            return []
        if words := interpreter_words(programs[0]):
            return [] if words[0] in _SHELLS else programs
        return [*filter(is_for_this_machine, programs)]


def _outermost(files: list[Path]) -> list[Path]:
    top = min((len(file.parts) for file in files), default=0)
    return [file for file in files if len(file.parts) == top]


def is_a_test(file: Path, folder: Path) -> bool:
    return is_named_as_a_test(file.relative_to(folder).as_posix()) or uses_a_test_library(file)


def is_built_from(file: Path) -> bool:
    return (is_source(file) and not interpreter_words(file)) or file.name == CMAKE_LISTS


def take_source(entry: Path, main: Path, scratch: Path) -> Source:
    """Copy a file, or a folder that holds the file `main`, to a folder of its own."""
    if entry.name == CMAKE_LISTS:
        raise InputError(f"{entry} is only part of a project; hand in the folder that holds it")
    submission = Submission(entry, Path(tempfile.mkdtemp(dir=scratch)).resolve())
    submission.copy_files(entry.parent)
    main = submission.copy / main.relative_to(entry)
    files = [file for file in submission.home.rglob("*") if file.suffix.lower() not in _DOCUMENTS]
    top = os.path.commonpath([file.parent for file in files if file.is_file()])
    return Source(submission, main, main.parent if main.name == CMAKE_LISTS else Path(top))
