"""The first release took in fewer forms of entry. A run that it began is finished by its rules."""

from collections.abc import Sequence
from pathlib import Path

from bj_bench.engine import InputError

from .charts import load_chart
from .code import take_code
from .kinds import Player
from .programs import is_program
from .submission import files_of


def take_as_released(
    path: Path, scratch: Path, command: Sequence[str] | None, named: Path
) -> Player | None:
    """Read an entry as the first release did, or return None if that release ignored it."""
    if not command and path.suffix.lower() == ".csv" and not path.is_dir():
        return load_chart(path)
    is_entry = path.is_dir() if command else _is_code(path)
    return take_code(path, scratch, command, named=named) if is_entry else None


def _is_code(path: Path) -> bool:
    try:
        return is_program(path) or any(file.suffix == ".py" for file in files_of(path))
    except (InputError, OSError):
        return True
