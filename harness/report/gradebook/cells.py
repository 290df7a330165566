"""Changing some cells of a CSV file, and no other byte of it."""

import codecs
import json
import re

from ...entrants.class_list import ClassList


def with_cells(sheet: ClassList, column: int, texts: dict[int, str]) -> bytes:
    """Return the sheet's file with new texts in one column. `texts` is keyed by row."""
    data = sheet.path.read_bytes()
    encoding = _encoding(data)
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", data.decode(encoding))
    ends = [0, *(row.line for row in sheet.rows)]
    rows = ["".join(lines[ends[at] : ends[at + 1]]) for at in range(len(sheet.rows))]
    for at, text in texts.items():
        rows[at] = _with_cell(rows[at], sheet.separator, column, text)
    return "".join(rows + lines[ends[-1] :]).encode(encoding)


def _encoding(data: bytes) -> str:
    """Name an encoding that treats a byte-order mark as any other character, and so keeps it."""
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding not in ("utf-16", "utf-32"):
        return encoding
    return f"{encoding}-le" if data.startswith(codecs.BOM_UTF16_LE) else f"{encoding}-be"


def _with_cell(row: str, separator: str, column: int, text: str) -> str:
    """Replace a cell. The `csv` module cannot, as it forgets which cells had quotation marks."""
    body = row.rstrip("\r\n")
    cell = rf'((?: *"(?:[^"]|"")*")?[^{separator}]*){separator}'
    cells = re.findall(cell, body + separator)
    cells += [""] * (column + 1 - len(cells))
    needs_quotes = separator in text or cells[column].startswith('"')
    cells[column] = f'"{text}"' if needs_quotes else text
    return separator.join(cells) + row[len(body) :]
