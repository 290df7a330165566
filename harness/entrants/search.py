"""Finding the player, or the program, among the files of a folder. Nothing in it is run."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..runtime.candidates import candidates
from .charts import (
    is_chart,
    is_chart_in_text,
    is_part_in_text,
    is_workbook,
    load_chart,
    load_tables,
)
from .contents import FolderContents, Found
from .counting import CountingSystem
from .forms import ENTRY_POINTS, is_notebook, is_python, is_yaml, is_zip
from .kinds import Chart
from .notebooks import notebook_code
from .programs import is_program
from .projects import Project, is_built_from
from .submission import files_of
from .systems import is_system, load_system

_MOST_TRIED = 20  # of the files that may be charts, or systems, or players under other names
_LONGEST_PARSED = 200_000  # characters
_DOCUMENTS = (".txt", ".md", ".pdf", ".docx", ".html", ".png", ".jpg", ".jpeg")

_DECIDE = r"decide(?:_batch)?\b"
_FUNCTION = re.compile(rf"^(?:def +{_DECIDE}|(?:{_DECIDE}|Player) *[:=])", re.MULTILINE)
_CLASS = re.compile(r"^class +Player\b(\((?!object\)|\)))?", re.MULTILINE)
_NAMES_A_PLAYER = re.compile(rf"\b(?:{_DECIDE}|Player\b)")
_MAY_HOLD_A_PLAYER = re.compile(rf"\b{_DECIDE}|\bimport\b")
_RUNS_BY_ITSELF = re.compile(r"__main__|argv|argparse")


def find_player(folder: Path) -> Found:
    """Find a folder's player: the folder itself if it is a package, or else one thing inside."""
    contents = FolderContents(folder)
    files, sources = contents.files, contents.sources
    defining = [file for file, source in sources.items() if _defines_a_player(source)]
    zips = contents.not_used(filter(is_zip, files))  # a zip that the code names is data
    systems = [*filter(is_system, [*filter(is_yaml, files)][:_MOST_TRIED])]
    project = Project(folder, files)
    tables = [*filter(is_chart, files)]
    nearly = [] if defining else _with_a_candidate(contents)

    def choices() -> Iterator[list[Path]]:
        own = [sources[folder / name] for name in ENTRY_POINTS if folder / name in sources]
        elsewhere = defining or [file for file in nearly if file.name not in ENTRY_POINTS]
        if own and (not elsewhere or any(map(_MAY_HOLD_A_PLAYER.search, own))):
            yield [folder]
        packages = {
            file.parent
            for file, source in sources.items()
            if file.name in ENTRY_POINTS and (file in defining or _exports_a_player(file, source))
        }
        code = [*packages, *filter(is_python, defining)]
        yield sorted(each for each in code if packages.isdisjoint(each.parents))
        yield defining
        yield systems
        yield project.choice() if project.reads([*tables, *zips]) else []
        in_text = [file for file in tables if not is_workbook(file)]
        yield [*filter(_is_a_whole_chart, in_text[:_MOST_TRIED]), *zips]
        yield project.choice()
        yield nearly
        programs = [] if sources else [*filter(is_program, files)]
        yield tables[:1] if not programs and _make_a_chart(folder, tables) else []
        # Nothing looks right. If one file must be meant, playing it will show what is wrong.
        yield [*sources] if len(sources) == 1 else []
        yield [] if sources else programs or tables[:1]
        yield _charts_among_documents(files)[:1]

    remedy = "one of its files must define a function decide, or a class Player with that method"
    found = contents.the_one(choices(), "player", remedy)
    is_code = found.is_dir() or found in sources
    rivals = [*contents.not_used([*defining, *systems]), *zips] if is_code else [*sources]
    if found in tables and _is_a_whole_chart(found) and not is_workbook(found):
        rivals += filter(is_workbook, tables)
    if found in systems and _names_no_chart(found, folder):
        rivals += filter(_is_a_whole_chart, tables[:_MOST_TRIED])
    return contents.found(found, rivals if is_code else [*rivals, *project.rivals(found)])


def find_program(folder: Path) -> Found:
    """Find the one file in a folder that is to be run."""
    contents = FolderContents(folder)
    scripts = [*filter(is_python, contents.files)]
    others = [file for file in contents.files if is_program(file) or is_notebook(file)]
    zips = contents.not_used(filter(is_zip, contents.files))
    project = Project(folder, contents.files)

    def choices() -> Iterator[list[Path]]:
        yield [file for file in scripts if file == folder / "main.py"]
        yield project.choice() if project.uses_cmake else []
        yield [file for file in scripts if file.name.lower() == "main.py"]
        yield [file for file in scripts if _RUNS_BY_ITSELF.search(contents.sources[file])]
        yield project.choice()
        yield [*filter(is_program, others)]
        yield zips
        yield scripts
        yield others

    remedy = "it needs a main.py, a compiled program, or a `command` that says what to run"
    found = contents.the_one(choices(), "program", remedy)
    others = [] if is_built_from(found) else others  # which are then what an old build left
    return contents.found(
        found, [*contents.not_used([*scripts, *others, *zips]), *project.rivals(found)]
    )


def tables_with(found: Path, folder: Path) -> list[Path]:
    """List the files of a folder that may hold parts of the same chart as the one found."""
    files = [*files_of(folder)]
    if not is_chart(found):
        return _charts_among_documents(files)
    others = [file for file in files if is_chart(file) and file != found]
    others += filter(is_part_in_text, files[:_MOST_TRIED])
    if not is_workbook(found) and _is_a_whole_chart(found):  # often saved from a workbook beside it
        others = [file for file in others if not is_workbook(file)]
    return [found, *others]


def _charts_among_documents(files: list[Path]) -> list[Path]:
    """A chart in a README is no player, unless there is nothing but documents."""
    if all(file.suffix.lower() in _DOCUMENTS and not is_python(file) for file in files):
        return [*filter(is_chart_in_text, files[:_MOST_TRIED])]
    return []


def _with_a_candidate(contents: FolderContents) -> list[Path]:
    """Find the files that hold a player under another name, less those that others import."""
    found = [
        file
        for file, source in [*contents.sources.items()][:_MOST_TRIED]
        if len(source) <= _LONGEST_PARSED
        and candidates(notebook_code(file) if is_notebook(file) else source)
    ]
    return found if len(found) == 1 else contents.not_used(found) or found


def _make_a_chart(folder: Path, tables: list[Path]) -> bool:
    return bool(tables) and isinstance(load_tables(folder, tables), Chart)


def _is_a_whole_chart(file: Path) -> bool:
    return isinstance(load_chart(file), Chart)


def _names_no_chart(system: Path, folder: Path) -> bool:
    player = load_system(system, within=folder)
    return isinstance(player, CountingSystem) and not player.named_chart


def _defines_a_player(source: str) -> bool:
    """Search the text for a player without parsing, so a file with a syntax error is found too."""
    if found := _CLASS.search(source):
        has_a_base = bool(found[1])
        if has_a_base or re.search(rf"def +{_DECIDE}", source):
            return True
    return bool(_FUNCTION.search(source))


def _exports_a_player(file: Path, source: str) -> bool:
    return file.name == "__init__.py" and bool(_NAMES_A_PLAYER.search(source))
