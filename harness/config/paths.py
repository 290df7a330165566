"""Finding the files that a config names."""

import glob
import os
import re
from pathlib import Path

from ..entrants.submission import MAX_DEPTH


def expand(pattern: str, folder: Path) -> list[Path]:
    """List what a path or a glob names, relative to `folder`. Deck 2 comes before deck 10."""
    pattern = os.path.expanduser(pattern)
    for spelling in (pattern, pattern.replace("\\", "/")):  # the config may come from Windows
        if os.path.exists(folder / spelling):
            return [folder / spelling]
        if matches := _matches(spelling, folder):
            return [folder / match for match in sorted(matches, key=_natural_order)]
    return []


def _matches(pattern: str, folder: Path) -> list[str]:
    """Match a glob. `**` is expanded here: `glob` crashes on deep folders, and loops on links."""
    head, double_star, tail = f"/{pattern}/".partition("/**/")
    if not double_star:
        return glob.glob(pattern, root_dir=folder)
    level = glob.glob(f"{head[1:]}/", root_dir=folder) if head else [""]
    found: dict[str, None] = {}
    seen: set[str] = set()
    for _ in range(MAX_DEPTH + 1):
        by_target = {os.path.realpath(folder / each): each for each in reversed(level)}
        level = [each for target, each in by_target.items() if target not in seen]
        seen |= by_target.keys()
        for each in level:
            found |= dict.fromkeys(_matches(glob.escape(each) + (tail[:-1] or "*"), folder))
        level = [
            inner
            for each in level
            for inner in glob.glob(f"{glob.escape(each)}*/", root_dir=folder)
        ]
    return list(found)


def _natural_order(path: str) -> tuple[list[str], str]:
    parts = re.split(r"(\d+)", path)
    return [part.zfill(20) if part.isdecimal() else part for part in parts], path
