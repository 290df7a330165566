"""What a confined player may read: Python, installed libraries, the engine and its runtime.

Not the whole of `sys.path`: in an editable install that would expose the repository and its decks.
"""

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from bj_bench import engine, harness, players
from bj_bench.harness import runtime

ENGINE = Path(engine.__file__).resolve().parent
RUNTIME = Path(runtime.__file__).resolve().parent

_SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/urandom")
_SITE_FOLDERS = ("site-packages", "dist-packages")


def site_packages() -> list[Path]:
    """The folders of installed libraries."""
    return [path.resolve() for path in map(Path, sys.path) if path.name in _SITE_FOLDERS]


def grants(secrets: Iterable[Path]) -> tuple[list[str], list[str]]:
    """The paths that may be read, and the folders that may only be listed.

    Neither the secrets nor the rest of bj-bench can be read, even where they lie in a folder of
    libraries.
    """
    ours = {Path(package.__path__[0]) for package in (harness, players)}
    ours |= {folder / "bj_bench" for folder in site_packages()}
    hidden = {path.resolve() for path in (*secrets, *ours)}

    base = {"base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    standard = {Path(sysconfig.get_path(key, vars=base)) for key in ("stdlib", "platstdlib")}
    standard = {folder.resolve() for folder in standard}
    system = {Path(folder).resolve() for folder in (*_SHARED_LIBRARIES, f"{sys.base_prefix}/lib")}
    # Any other Python environment may hold a copy of bj-bench too.
    environments = {folder / name for folder in standard for name in _SITE_FOLDERS}
    environments |= {path for folder in system for path in folder.glob("python[0-9]*")}

    readable = {ENGINE, RUNTIME, *map(Path, _SYSTEM_FILES)}
    readable.update(all_but(standard | system, hidden | (environments - standard)))
    readable.update(all_but(site_packages(), hidden))
    return sorted(map(str, readable)), sorted(map(str, [*standard, *site_packages()]))


def all_but(roots: Iterable[Path], hidden: set[Path]) -> Iterator[Path]:
    """Paths that cover `roots` except for `hidden`.

    Landlock can only allow, so a folder with something hidden inside is granted entry by entry.
    """
    enclosing = {parent for path in hidden for parent in path.parents}
    pending, seen = list(roots), set()
    while pending:
        path = pending.pop()
        if path in seen or path in hidden:
            continue
        seen.add(path)
        if path not in enclosing:
            yield path
        elif os.access(path, os.R_OK):
            pending += _entries(path, hidden)


def _entries(folder: Path, hidden: set[Path]) -> Iterator[Path]:
    """A folder's entries. A link stands for its target, unless that is inside a hidden folder."""
    for entry in folder.iterdir():
        if not entry.is_symlink():
            yield entry
        elif hidden.isdisjoint((target := Path(os.path.realpath(entry))).parents):
            yield target
