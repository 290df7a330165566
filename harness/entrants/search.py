"""Finding the player, or the program, among the files of a folder. Nothing in it is run."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.text import listed
from bj_bench.engine.textfile import read_text

from .charts import is_chart, load_chart
from .forms import ENTRY_POINTS, is_notebook, is_python, is_zip
from .kinds import Chart
from .notebooks import notebook_code
from .programs import is_program
from .submission import files_within_limits, hash_files

_MAX_SOURCE_MB = 16
_MOST_NAMED = 5
_MOST_CHARTS_TRIED = 20
_LIBRARIES = "site-packages"  # a virtual environment that was handed in too

_DECIDE = r"decide(?:_batch)?\b"
_FUNCTION = re.compile(rf"^(?:def +{_DECIDE}|(?:{_DECIDE}|Player) *[:=])", re.MULTILINE)
_CLASS = re.compile(r"^class +Player\b(\((?!object\)|\)))?", re.MULTILINE)
_NAMES_A_PLAYER = re.compile(rf"\b(?:{_DECIDE}|Player\b)")
_MAY_HOLD_A_PLAYER = re.compile(rf"\b{_DECIDE}|\bimport\b")
_RUNS_BY_ITSELF = re.compile(r"__main__|argv|argparse")


def find_player(folder: Path) -> Path:
    """The folder itself if it is a package, or else the one file or package that is its player."""
    files = _files(folder)
    sources = {file: _source(file) for file in files if is_python(file) or is_notebook(file)}
    defining = [file for file, source in sources.items() if _defines_a_player(source)]
    own = [sources[folder / name] for name in ENTRY_POINTS if folder / name in sources]
    if own and (not defining or any(map(_MAY_HOLD_A_PLAYER.search, own))):
        return folder

    def choices() -> Iterator[list[Path]]:
        packages = {
            file.parent
            for file, source in sources.items()
            if file.name in ENTRY_POINTS and (file in defining or _exports_a_player(file, source))
        }
        code = [*packages, *filter(is_python, defining)]
        yield sorted(each for each in code if packages.isdisjoint(each.parents))
        yield defining
        tables = [*filter(is_chart, files)]
        charts = [
            each for each in tables[:_MOST_CHARTS_TRIED] if isinstance(load_chart(each), Chart)
        ]
        yield charts + ([] if sources else [*filter(is_zip, files)])  # beside code, a zip is data
        # Nothing looks right. If one file must be meant, playing it will show what is wrong.
        yield [*sources] if len(sources) == 1 else []
        yield [] if sources else [*filter(is_program, files)] or tables

    remedy = "one of its files must define a function decide, or a class Player with that method"
    return _the_one(folder, files, choices(), "player", remedy)


def find_program(folder: Path) -> Path:
    """The one file of a folder that is to be run."""
    files = _files(folder)
    scripts = [*filter(is_python, files)]

    def choices() -> Iterator[list[Path]]:
        yield [file for file in scripts if file == folder / "main.py"]
        yield [file for file in scripts if file.name.lower() == "main.py"]
        yield [file for file in scripts if _RUNS_BY_ITSELF.search(_source(file))]
        yield scripts
        yield [file for file in files if is_program(file)]
        yield [file for file in files if is_notebook(file) or is_zip(file)]

    remedy = "it needs a main.py, a compiled program, or a `command` that says what to run"
    return _the_one(folder, files, choices(), "program", remedy)


def _files(folder: Path) -> list[Path]:
    files = (file for _, file in files_within_limits([folder]))
    return [file for file in files if _LIBRARIES not in file.relative_to(folder).parts]


def _source(file: Path) -> str:
    try:
        if is_notebook(file):
            return notebook_code(file)
        return read_text(file, max_mb=_MAX_SOURCE_MB, errors="replace")
    except InputError:
        return "import"  # it cannot be ruled out


def _defines_a_player(source: str) -> bool:
    """By its text, so that a file with a syntax error is found too."""
    if found := _CLASS.search(source):
        has_a_base = bool(found[1])
        if has_a_base or re.search(rf"def +{_DECIDE}", source):
            return True
    return bool(_FUNCTION.search(source))


def _exports_a_player(file: Path, source: str) -> bool:
    return file.name == "__init__.py" and bool(_NAMES_A_PLAYER.search(source))


def _the_one(
    folder: Path, files: list[Path], choices: Iterable[list[Path]], what: str, remedy: str
) -> Path:
    """The only member of the first choice that has any. Exact copies count once."""

    def names(paths: list[Path]) -> str:
        shown = [path.relative_to(folder).as_posix() for path in paths[:_MOST_NAMED]]
        return listed(shown + [f"{len(paths) - _MOST_NAMED:,} more"] * (len(paths) > _MOST_NAMED))

    found = next(filter(None, choices), [])
    if not found:
        contents = f"it holds {names(files)}" if files else "it is empty"
        raise InputError(f"{folder} has no {what} ({contents}); {remedy}")
    if any(hash_files(other) != hash_files(found[0]) for other in found[1:]):
        raise InputError(f"{folder} has more than one {what}: {names(found)}; keep only one")
    return min(found, key=lambda path: len(path.parts))
