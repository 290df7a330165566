"""Importing a submission: one file, or a folder."""

import os
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType

from .decider import is_player
from .exceptions import FaultError, describe
from .protocol import PLAYER_NAMES

# Not the file's own name, which might be `random` or `engine`.
_NAME = "submission"


def import_submission(path: str, inner: str = "") -> tuple[ModuleType, list[str]]:
    """Import a player's module, and return it with notes for its author.

    Args:
        inner: The file or package that is the player, relative to the folder at `path`.
    """
    name, file = _locate(path, inner)
    if file.lower().endswith(".ipynb"):
        return _run_notebook(name, file)
    module = sys.modules.get(name) if file.endswith("__init__.py") else None
    module = module or _import(name, file)
    if is_player(module):
        return module, []
    with open(file, encoding="utf-8-sig", errors="replace") as source:
        return module, _adopt(module, source.read())


def _locate(path: str, inner: str) -> tuple[str, str]:
    """Import any package around the player, and return the name and the file of its module."""
    if not os.path.isdir(path):
        return _NAME, path

    folder = os.path.normpath(os.path.join(path, inner))
    init, player = os.path.join(folder, "__init__.py"), os.path.join(folder, "player.py")
    if not os.path.isdir(folder):
        folder, init, player = os.path.dirname(folder), "", folder
    sys.path.insert(0, folder)
    around = folder
    while len(around := os.path.dirname(around)) >= len(path):
        sys.path.append(around)  # it may import by paths from the top of its project

    if init and os.path.exists(init):  # under WASI, an empty path exists
        package = _import(_NAME, init)
    else:
        package = sys.modules[_NAME] = ModuleType(_NAME)
        package.__path__ = [folder]
    names_a_player = any(hasattr(package, name) for name in PLAYER_NAMES)
    if names_a_player or not os.path.exists(player):
        return _NAME, init
    return f"{_NAME}.player", player


def forget_submission(path: str) -> None:
    """Undo an import, so that the next starts with new globals. Libraries stay loaded."""
    sys.path[:] = [each for each in sys.path if not f"{each}{os.sep}".startswith(path + os.sep)]
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if name.partition(".")[0] == _NAME or file.startswith(path + os.sep):
            del sys.modules[name]


def working_directory(path: str, inner: str = "") -> str:
    """The folder that holds the player's code."""
    code = os.path.normpath(os.path.join(path, inner))
    return code if os.path.isdir(code) else os.path.dirname(code)


def _import(name: str, file: str) -> ModuleType:
    loader = SourceFileLoader(name, file)  # whatever the file's suffix is
    spec = spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _run_notebook(name: str, file: str) -> tuple[ModuleType, list[str]]:
    """Run a notebook's private copy, which lists its cells."""
    import json

    from .notebook import NeededCellError, Shell

    with open(file, "rb") as stream:
        cells = json.load(stream)
    module = sys.modules[name] = ModuleType(name)
    module.__file__, module.__package__ = file, name.rpartition(".")[0]
    try:
        notes = Shell(vars(module), file).run(cells)
    except NeededCellError as error:
        cause = describe(error.__cause__ or error)
        raise FaultError(cause._replace(message=f"{error} with {cause.message}")) from None
    if not is_player(module):
        from .candidates import parsed

        notes += _adopt(module, "\n".join(code for _, code, _ in cells if parsed(code)))
    return module, notes


def _adopt(module: ModuleType, source: str) -> list[str]:
    from .candidates import adopt_candidate  # slow to import, and most players never need it

    return adopt_candidate(module, source)
