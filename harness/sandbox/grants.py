"""What a confined player may read: Python, installed libraries, the engine and its runtime.

Not the whole of `sys.path`: in an editable install that would expose the repository and its decks.
"""

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bj_bench import engine, players

from .. import runtime

ENGINE = Path(engine.__file__).resolve().parent
RUNTIME = Path(runtime.__file__).resolve().parent

_SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SHARED_DATA = Path("/usr/share")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/urandom")
_SITE_FOLDERS = ("site-packages", "dist-packages")


@dataclass(frozen=True)
class Grants:
    readable: list[str] = field(default_factory=list)
    listable: list[str] = field(default_factory=list)  # folders whose files may not all be read


def site_packages() -> list[Path]:
    """The folders of installed libraries."""
    return [path.resolve() for path in map(Path, sys.path) if path.name in _SITE_FOLDERS]


def hidden_paths(secrets: Iterable[Path]) -> set[Path]:
    """The secrets and the rest of bj-bench: unreadable, even in a folder of libraries."""
    ours = {RUNTIME.parent, Path(players.__path__[0])}
    ours |= {folder / "bj_bench" for folder in site_packages()}
    return {Path(os.path.realpath(path)) for path in (*secrets, *ours)}


def for_modules(hidden: set[Path]) -> Grants:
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
    return Grants(sorted(map(str, readable)), sorted(map(str, [*standard, *site_packages()])))


def for_interpreters(interpreters: set[Path], hidden: set[Path], *, also: Grants) -> Grants:
    """Each interpreter, the `lib` folder beside its `bin`, and the system's shared data."""
    if not interpreters:
        return also
    libraries = {interpreter.parent.parent / "lib" for interpreter in interpreters}
    pythons = {path for folder in libraries for path in folder.glob("python[0-9]*")}
    environments = {python / name for python in pythons for name in _SITE_FOLDERS}
    readable = all_but([*interpreters, *libraries, _SHARED_DATA], hidden | environments)
    return Grants(
        sorted({*also.readable, *map(str, readable)}), sorted({*also.listable, *map(str, pythons)})
    )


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
