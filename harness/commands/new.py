"""The players that `bj-bench new` starts an entrant with."""

import os
from os import PathLike
from pathlib import Path

from bj_bench.engine import Action, InputError, Rules

from ..core.arguments import type_checked

_LANGUAGES = {".py": ".py", ".cpp": ".cpp", ".cc": ".cpp"}


@type_checked
def new_player(path: str | PathLike[str], *, rules: str = "workshop") -> Path:
    """Write a working player to start from, in Python or C++, and return its file.

    Args:
        path: A new .py or .cpp file. A path with no suffix becomes a folder with a `player.py`.
        rules: The name of the rule set that the player is for.
    """
    file, actions = Path(path), Rules(preset=rules).spec.actions
    is_folder = not file.suffix or file.is_dir()
    if not is_folder and file.suffix not in _LANGUAGES:
        raise InputError(
            f"{file}: the name must end in .py or .cpp, or have no suffix for a folder"
        )
    if os.path.lexists(file) and (not file.is_dir() or any(file.iterdir())):
        raise InputError(f"{file}: already exists; choose another name")
    file = file / "player.py" if is_folder else file
    file.parent.mkdir(parents=True, exist_ok=True)
    starter = ("casino" if Action.DOUBLE in actions else "player") + _LANGUAGES[file.suffix]
    file.write_bytes((Path(__file__).with_name("starters") / starter).read_bytes())
    return file
