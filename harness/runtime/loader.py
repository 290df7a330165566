"""Importing a submission: one file, or a folder."""

import os
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType

# Not the file's own name, which might be `random` or `engine`.
_NAME = "submission"


def import_submission(path: str, inner: str = "") -> ModuleType:
    """Import a file, or else a folder's `__init__.py` or `player.py`, whichever has the player.

    Args:
        inner: The file or package to take in place of those, relative to the folder.
    """
    if not os.path.isdir(path):
        return _import(_NAME, path)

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
    has_the_player = any(hasattr(package, name) for name in ("Player", "decide", "decide_batch"))
    if has_the_player or not os.path.exists(player):
        return package
    return _import(f"{_NAME}.player", player)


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
