"""Writing files that people will open."""

import os
from pathlib import Path

from bj_bench.engine.text import printable


def write_whole(path: Path, text: str, *, durable: bool = False) -> None:
    """Replace a file, or leave it as it was. If `durable`, that holds after a power cut too."""
    draft = path.with_name(f".{path.name}.new")
    try:
        write_text(draft, text)
        if durable:
            flush(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(file: Path, text: str, mode: str = "w") -> None:
    try:
        with file.open(mode, encoding="utf-8", newline="") as stream:
            stream.write(text)
    except OSError as error:
        error.filename = str(file)  # a full disk does not say
        raise


def flush(file: Path) -> None:
    with file.open("ab") as stream:
        os.fsync(stream.fileno())


def text_cell(text: str) -> str:
    """A cell that a spreadsheet shows as text, and does not run as a formula."""
    text = printable(text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = "'" + text
    # A semicolon separates cells too, in a spreadsheet set to many languages.
    if any(mark in text for mark in ',;"'):
        return '"' + text.replace('"', '""') + '"'
    return text
