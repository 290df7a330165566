"""Writing files that people will open."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.text import printable

_LONGEST_STEM = 120  # bytes
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\w", re.IGNORECASE)  # on Windows


def as_folder(path: str | os.PathLike[str]) -> Path:
    """Return the path of a folder to write in, which need not exist yet. Refuse a file."""
    if (folder := Path(path)).exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file, not a folder")
    return folder


def write_whole(path: Path, text: str | bytes, *, durable: bool = False) -> None:
    """Replace a file, or leave it as it was. If `durable`, that holds after a power cut too."""
    draft = path.with_name(f".{path.name}.new")
    try:
        write_text(draft, text)
        if durable:
            flush(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(file: Path, text: str | bytes, mode: str = "w") -> None:
    try:
        with file.open(f"{mode}b") as stream:
            stream.write(text.encode() if isinstance(text, str) else text)
    except OSError as error:
        error.filename = str(file)  # the error for a full disk names no file
        raise


def flush(file: Path) -> None:
    with file.open("ab") as stream:
        os.fsync(stream.fileno())


def file_stems(names: Iterable[str]) -> Iterator[str]:
    """Yield a file stem for each name, in the name's own alphabet, and unique on every system."""
    taken: set[str] = set()
    for name in names:
        composed = unicodedata.normalize("NFKC", name)
        words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in composed).split()
        stem = "_".join(words).encode()[:_LONGEST_STEM].decode(errors="ignore") or "entrant"
        choices = chain(
            [] if _DEVICES.fullmatch(stem) else [stem], (f"{stem}_{n}" for n in count(2))
        )
        yield (free := next(each for each in choices if each.upper().casefold() not in taken))
        taken.add(free.upper().casefold())


def text_cell(text: str) -> str:
    """Escape a CSV cell, so that a spreadsheet shows it as text and runs no formula."""
    text = printable(text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = "'" + text
    # A semicolon separates cells too, in a spreadsheet set to many languages.
    if any(mark in text for mark in ',;"'):
        return '"' + text.replace('"', '""') + '"'
    return text
