"""A notebook as the releases read it. Its hash is still of that text, so that their runs resume."""

import re

from ...runtime.candidates import parsed

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(?: +(\w+)\.py\b)?.*")
_WRAP_PYTHON = ("time", "capture", "writefile", "file", "prun", "python", "python3")
_NOT_PYTHON = re.compile(
    r"^([ \t]*+)(?:(?:\w+ *= *)?(?:%[A-Za-z]|!(?!=))|\?|[\w.]+\?\?? *$|(?:pip|conda) install )"
    r"(?:.*\\\n)*.*",
    re.MULTILINE,
)


def as_released(cells: list[str]) -> str:
    return "\n\n".join(map(_without_magics, cells)) + "\n"


def _without_magics(cell: str) -> str:
    if magic := _CELL_MAGIC.match(cell):
        cell = cell[magic.end() :] if magic[1] in _WRAP_PYTHON else ""
        if cell and magic[2]:
            cell += f"\nimport sys as _sys; _sys.modules['{magic[2]}'] = _sys.modules[__name__]"
    return cell if parsed(cell) else _NOT_PYTHON.sub(r"\1pass", cell)
