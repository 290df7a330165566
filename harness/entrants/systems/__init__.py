"""A counting system's YAML file, taken in as a player."""

import hashlib
import re
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ...core.document import MAX_MB, Document
from ..counting import CountingSystem
from ..forms import is_yaml
from ..kinds import Unplayable
from .reading import MAX_CHARACTERS, SystemFile

_TAGS_AT_THE_TOP = re.compile(r"^tags\s*:", re.MULTILINE | re.IGNORECASE)


def is_system(path: Path) -> bool:
    """Tell whether a file is YAML with the key `tags`, even if it has mistakes."""
    try:
        text = read_text(path, max_mb=MAX_MB, errors="replace") if is_yaml(path) else ""
        if _TAGS_AT_THE_TOP.search(text):
            return True
        if "tags" not in text or len(text) > MAX_CHARACTERS:
            return False
        data = Document(path, text).data
    except InputError:
        return False
    return isinstance(data, dict) and "tags" in data


def load_system(path: Path, within: Path | None = None) -> CountingSystem | Unplayable:
    """Read a system. If it was handed in, its chart must lie `within` the entry."""
    text = ""
    try:
        text = read_text(path, max_mb=MAX_MB, errors="replace")
        file = SystemFile(path, text, within)
    except (InputError, OSError) as error:
        return Unplayable(str(error), _hash(text))
    chart_hash = file.chart.sha256() if file.chart else ""
    return CountingSystem(file.system, _hash(text + chart_hash), named_chart=file.chart)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
