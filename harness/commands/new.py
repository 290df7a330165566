"""The players that `bj-bench new` starts an entrant with."""

import os
from os import PathLike
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.typecheck import type_checked

_STARTERS = {".py": "player.py", ".cpp": "player.cpp", ".cc": "player.cpp"}


@type_checked
def new_player(path: str | PathLike[str]) -> Path:
    """Write a working player, and return its file. A path with no suffix becomes a folder."""
    file = Path(path)
    if not file.suffix or file.is_dir():
        if os.path.lexists(file) and not (file.is_dir() and not any(file.iterdir())):
            raise InputError(f"{file}: already exists; choose another name")
        file /= "player.py"
    if file.suffix not in _STARTERS:
        raise InputError(
            f"{file}: the name must end in .py or .cpp, or have no suffix for a folder"
        )
    if os.path.lexists(file):
        raise InputError(f"{file}: already exists; choose another name")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes((Path(__file__).with_name("starters") / _STARTERS[file.suffix]).read_bytes())
    return file
