"""Importing a submission: one file, or a package folder."""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType

# Not the file's own name, which might be `random` or `engine`.
_NAME = "submission"


def import_submission(path: str) -> ModuleType:
    """Import a file. Of a folder, import `__init__.py`, or `player.py` if the player is there."""
    if not os.path.isdir(path):
        os.chdir(os.path.dirname(path))
        return _import(_NAME, path)

    os.chdir(path)
    sys.path.insert(0, path)
    init, player = os.path.join(path, "__init__.py"), os.path.join(path, "player.py")
    if os.path.exists(init):
        package = _import(_NAME, init)
    else:
        package = sys.modules[_NAME] = ModuleType(_NAME)
        package.__path__ = [path]
    if any(
        hasattr(package, name) for name in ("Player", "decide", "decide_batch")
    ) or not os.path.exists(player):
        return package
    return _import(f"{_NAME}.player", player)


def forget_submission(path: str) -> None:
    """Undo an import, so that the next starts with new globals. Libraries stay loaded."""
    if path in sys.path:
        sys.path.remove(path)
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if name.partition(".")[0] == _NAME or file.startswith(path + os.sep):
            del sys.modules[name]


def _import(name: str, file: str) -> ModuleType:
    spec = spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file} is not a Python file")
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
