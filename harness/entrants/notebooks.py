"""A Jupyter notebook as a Python module: its code cells, without magics and shell lines."""

import ast
import json
import re
import warnings
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

MAX_MB = 64  # with its outputs
MAX_CODE_MB = 1

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(?: +(\w+)\.py\b)?.*")
_WRAP_PYTHON = ("time", "capture", "writefile", "file", "prun", "python", "python3")
_NOT_PYTHON = re.compile(
    r"^([ \t]*+)(?:(?:\w+ *= *)?(?:%[A-Za-z]|!(?!=))|\?|[\w.]+\?\?? *$|(?:pip|conda) install )"
    r"(?:.*\\\n)*.*",
    re.MULTILINE,
)


def notebook_code(path: Path) -> str:
    text = read_text(path, max_mb=MAX_MB, errors="replace")
    try:
        cells = [
            "".join(cell["source"])
            for cell in json.loads(text)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is not a notebook that Jupyter saved; save it again") from None
    if sum(map(len, cells)) > MAX_CODE_MB * 2**20:
        raise InputError(f"{path} has over {MAX_CODE_MB} MB of code; keep data in files of its own")
    return "\n\n".join(map(_as_python, cells)) + "\n"


def _as_python(cell: str) -> str:
    if magic := _CELL_MAGIC.match(cell):
        cell = cell[magic.end() :] if magic[1] in _WRAP_PYTHON else ""
        if cell and magic[2]:  # it would have written a module, which a later cell may import
            cell += f"\nimport sys as _sys; _sys.modules['{magic[2]}'] = _sys.modules[__name__]"
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(cell)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _NOT_PYTHON.sub(r"\1pass", cell)
    return cell  # valid Python is kept whole, as a line in a string may begin with % or !
