"""Finding the files that a config names."""

import glob
import os
import re
from pathlib import Path


def expand(pattern: str, folder: Path) -> list[Path]:
    """What a path or a glob names, relative to `folder`. Deck 2 comes before deck 10."""
    pattern = os.path.expanduser(pattern)
    for spelling in (pattern, pattern.replace("\\", "/")):  # the config may come from Windows
        if os.path.exists(folder / spelling):
            return [folder / spelling]
        if matches := glob.glob(spelling, root_dir=folder, recursive=True):
            return [folder / match for match in sorted(matches, key=_natural_order)]
    return []


def _natural_order(path: str) -> tuple[list[str], str]:
    parts = re.split(r"(\d+)", path)
    return [part.zfill(20) if part.isdecimal() else part for part in parts], path
