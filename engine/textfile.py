"""Reading a text file, however an editor or a shell saved it."""

import codecs
from pathlib import Path

from bj_bench.engine.errors import InputError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_text(path: Path, *, max_mb: int, errors: str = "strict") -> str:
    r"""The file's text, with "\n" for every line ending."""
    try:
        with path.open("rb") as file:
            data = file.read(max_mb * 2**20 + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    return decode_text(data, str(path), max_mb=max_mb, errors=errors)


def decode_text(data: bytes, path: str, *, max_mb: int, errors: str) -> str:
    """The same for bytes that came from `path`."""
    if len(data) > max_mb * 2**20:
        raise InputError(f"{path}: larger than the limit of {max_mb} MB")

    encoding = _guess_encoding(data)
    try:
        text = data.decode(encoding, errors)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        raise InputError(f"{path}: not a text file")
    # Files joined with `cat` have a byte-order mark in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _guess_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
