"""A Jupyter notebook, made ready to run as it does in IPython. Nothing in it is run here."""

import json
import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ...runtime import notebook as runner
from ...runtime.candidates import parsed
from ...runtime.notebook import Cell
from .effects import bound_by
from .magics import as_python
from .needs import Needs
from .released import as_released

MAX_MB = 64  # with its outputs
MAX_CODE_MB = 1
_MOST_REREAD = 4 * 2**20  # characters; IPython reads a whole cell again for each magic in it

_HOLDS_CODE = {"code": True, "markdown": False, "raw": False, "heading": False}
_MAY_BE_MAGIC = re.compile(r"^[ \t]*+[%!?,;/]|= *+[%!]|\? *+$", re.MULTILINE)
_MAIN_GUARD = re.compile(r"""if[ (]+(__name__) *== *["']__main__["']""")
_ONCE_DROPPED = re.compile(r"(?<!%)%(?:time|prun|run|env|set_env|cd) ")


class Notebook(NamedTuple):
    runnable: str  # the text of its private copy
    identity: str  # the text that is hashed


def notebook_text(path: Path) -> str:
    """Return all of a notebook's code, to be searched."""
    return "\n\n".join(map(dedent, _code_cells(path)))


def notebook_code(path: Path) -> str:
    """Return as Python the cells of a notebook that can be run, or nothing if it cannot be read."""
    try:
        return "\n".join(filter(parsed, _translated(path, _code_cells(path))[0]))
    except InputError:
        return ""


def read_notebook(path: Path, *, is_program: bool) -> Notebook:
    codes, modules = _translated(path, sources := _code_cells(path))
    needs = Needs(codes, is_program=is_program)
    if uses := _uses_of_modules(modules, sources, needs.undefined, is_program=is_program):
        codes = [f"{code}\n{uses[at]}" if at in uses else code for at, code in enumerate(codes)]
        needs = Needs(codes, is_program=is_program)

    cells, identity = [], as_released(sources)
    for at, (source, code) in enumerate(zip(sources, codes, strict=True)):
        needed = needs.lines(at)
        cells.append(Cell(at + 1, code if is_program else _as_main(code, needed), needed))
        if needed and (_ONCE_DROPPED.search(source) or cells[-1].code != code):
            identity += source
    if not is_program:
        return Notebook(json.dumps(cells), identity)
    script = Path(runner.__file__).read_text("utf-8")
    return Notebook(f"{script}\nrun_as_program({[*map(tuple, cells)]!a})\n", identity)


def _code_cells(path: Path) -> list[str]:
    text = read_text(path, max_mb=MAX_MB, errors="replace")
    try:
        cells = [
            "".join(cell["source"])
            for cell in json.loads(text)["cells"]
            if _HOLDS_CODE[cell["cell_type"]]
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is not a notebook that Jupyter saved; save it again") from None
    if sum(map(len, cells)) > MAX_CODE_MB * 2**20:
        raise InputError(f"{path} has over {MAX_CODE_MB} MB of code; keep data in files of its own")
    return cells


def _translated(path: Path, sources: list[str]) -> tuple[list[str], dict[str, tuple[int, str]]]:
    """Return each cell as Python and, for each module written, its last cell and its text."""
    reread = {each: len(each) * len(_MAY_BE_MAGIC.findall(each)) for each in sources}
    if sum(reread[each] for each in sources if reread[each] and not parsed(each)) > _MOST_REREAD:
        raise InputError(f"{path} has too many magics in long cells; give them cells of their own")
    codes, modules = [], {}
    written: dict[str, str] = {}
    for at, source in enumerate(sources):
        before = dict(written)
        codes.append(as_python(re.sub(r"\r\n?", "\n", source), at + 1, written))
        for file, text in written.items() - before.items():
            if file.endswith(".py"):
                modules[file.removesuffix(".py")] = at, text
    return codes, modules


def _uses_of_modules(
    modules: dict[str, tuple[int, str]],
    sources: list[str],
    undefined: set[str],
    *,
    is_program: bool,
) -> dict[int, str]:
    """Write a line for each module that holds the player, or part of it, and is never imported."""
    uses = {}
    for name, (at, text) in modules.items():
        using = re.compile(rf"(?:import|from|%run(?: -i)?) +{re.escape(name)}\b")
        starred = any(f"from {name} import *" in each for each in sources)
        statements = tree.body if (tree := parsed(text)) else []
        parts = (part for each in statements for part in (each, *getattr(each, "targets", ())))
        names = sorted(undefined.intersection(name for part in parts for name in bound_by(part)))
        if starred or any(f"%run {name}" in each for each in sources):
            continue
        if is_program and not any(map(using.search, sources)):
            uses[at] = f"exec(compile({text!r}, {name + '.py'!r}, 'exec'))"
        elif names:
            uses[at] = f"{', '.join(names)}, = get_ipython().take_from({name!r}, {names!r})"
    return uses


def _as_main(code: str, needed: list[int]) -> str:
    """Let `if __name__ == "__main__":` hold, as in IPython, wherever the player depends on it."""
    lines = code.split("\n")
    for number in needed:
        if _MAIN_GUARD.match(lines[number - 1]):
            lines[number - 1] = lines[number - 1].replace("__name__", '"__main__"', 1)
    return "\n".join(lines)
