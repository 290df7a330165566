"""The files of a folder that was handed in, and how to explain a choice among them."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.text import some_of
from bj_bench.engine.textfile import read_text

from .forms import ENTRY_POINTS, is_notebook, is_python, remedy_for
from .notebooks import notebook_text
from .submission import files_within_limits, hash_files

_MAX_SOURCE_MB = 16
_EMPTY = "it is empty, or has only hidden files, whose names begin with a dot"
_LIBRARIES = "site-packages"  # a virtual environment that was handed in too
_WORD = re.compile(r"[\w-]+")


class Found(NamedTuple):
    path: Path
    note: str | None = None  # names any other file that might have been meant


class FolderContents:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        files = (file for _, file in files_within_limits([folder]))
        self.files = [file for file in files if _LIBRARIES not in file.relative_to(folder).parts]
        code = (file for file in self.files if is_python(file) or is_notebook(file))
        self.sources = {file: _source(file) for file in code}

    def not_used(self, files: Iterable[Path]) -> list[Path]:
        """Return the files whose names no other file's code mentions."""
        if not (stems := {file: file.stem for file in files}):
            return []
        wanted = {*stems.values()}
        words = {file: wanted & {*_WORD.findall(text)} for file, text in self.sources.items()}
        uses = Counter(word for each in words.values() for word in each)
        return [file for file, stem in stems.items() if uses[stem] == (stem in words.get(file, ()))]

    def the_one(self, choices: Iterable[list[Path]], what: str, remedy: str) -> Path:
        """Return the only file of the first choice that is not empty. Exact copies count once."""
        if not (found := next(filter(None, choices), [])):
            contents = f"it holds {self._names(self.files)}" if self.files else _EMPTY
            if not self.sources:  # beside Python, any other file is likely to be its data
                remedy = next(filter(None, map(remedy_for, self.files)), remedy)
            raise InputError(f"{self._folder} has no {what} ({contents}); {remedy}")
        if len(found) > 1 and len({*map(hash_files, found)}) > 1:
            names = self._names(found)
            raise InputError(f"{self._folder} has more than one {what}: {names}; keep only one")
        return min(found, key=lambda path: len(path.parts))

    def found(self, chosen: Path, rivals: Iterable[Path]) -> Found:
        own = [chosen / name for name in ENTRY_POINTS] if chosen.is_dir() else [chosen]
        own = [file for file in own if file.is_file()]
        hashes = {*map(hash_files, own)}
        others = [file for file in dict.fromkeys(rivals) if hash_files(file) not in hashes]
        if not others:
            return Found(chosen)
        note = f"It is taken to be {self._names(own)}, and not {self._names(others)}."
        return Found(chosen, note)

    def _names(self, paths: list[Path]) -> str:
        return some_of([path.relative_to(self._folder).as_posix() for path in paths])


def _source(file: Path) -> str:
    try:
        if is_notebook(file):
            return notebook_text(file)
        return read_text(file, max_mb=_MAX_SOURCE_MB, errors="replace")
    except InputError:
        return "import"  # an unreadable file may hold a player, as a file with an import may
