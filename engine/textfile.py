"""Reading a text file, however an editor or a shell saved it."""

import json
from pathlib import Path
from typing import BinaryIO

from .errors import InputError


def decode(data: bytes, errors: str = "replace") -> str:
    r"""Decode UTF-8, UTF-16 or UTF-32, drop byte-order marks, and end every line with "\n"."""
    text = data.decode(json.detect_encoding(data), errors)
    # Files joined with `cat` have a byte-order mark in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def separator_in(sample: str, marks: str = ",;\t") -> str:
    """Return the commonest of `marks`. `csv.Sniffer` misreads some charts with semicolons."""
    return max(marks, key=sample.count)


def read_text(path: Path, *, max_mb: int, errors: str = "strict") -> str:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), max_mb=max_mb, errors=errors)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def read_stream(stream: BinaryIO, name: str, *, max_mb: int, errors: str) -> str:
    """Read the text of an open file, which messages call `name`."""
    data = stream.read(max_mb * 2**20 + 1)
    if len(data) > max_mb * 2**20:
        raise InputError(f"{name}: larger than the limit of {max_mb} MB")
    try:
        text = decode(data, errors)
    except UnicodeDecodeError as error:
        line = decode(error.object[: error.start]).count("\n") + 1
        raise InputError(f"{name}, line {line}: not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        raise InputError(f"{name}: not a text file; save it as plain text")
    return text
