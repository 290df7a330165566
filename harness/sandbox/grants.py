"""What a confined player may read: Python, installed libraries, the engine and its runtime.

Not the whole of `sys.path`: in an editable install that would expose the repository and its decks.
"""

import os
import stat
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from bj_bench import engine, players

from .. import runtime

ENGINE = Path(engine.__file__).resolve().parent
RUNTIME = Path(runtime.__file__).resolve().parent

_SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SHARED_DATA = Path("/usr/share")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/urandom", "/dev/random")  # Java is slow without both
_SITE_FOLDERS = ("site-packages", "dist-packages")
_SYSTEM_HOMES = ("/", "/usr", "/usr/local")
_TOOLCHAIN = ("bin", "libexec", "include", "share/cmake*", "*-linux-gnu")
_JAVA_SETTINGS = ("lib/jvm.cfg", "conf/logging.properties", "conf/security/java.security")


@dataclass(frozen=True)
class Grants:
    readable: list[str] = field(default_factory=list)
    listable: list[str] = field(default_factory=list)  # folders whose files may not all be read

    @cached_property
    def samples(self) -> list[str]:
        return samples(self.readable)


def site_packages() -> list[Path]:
    return [path.resolve() for path in map(Path, sys.path) if path.name in _SITE_FOLDERS]


def hidden_paths(secrets: Iterable[Path]) -> set[Path]:
    """List what stays unreadable even among libraries: the secrets and the rest of bj-bench."""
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
    """Grant each interpreter, the `lib` folder beside its `bin`, and the system's shared data.

    A Python's installed packages are included only if it is run from a virtual environment.
    """
    if not interpreters:
        return also
    binaries = {interpreter.resolve() for interpreter in interpreters}
    libraries = {binary.parent.parent / "lib" for binary in binaries}
    pythons = {path for folder in libraries for path in folder.glob("python[0-9]*")}
    others = {python / name for python in pythons for name in _SITE_FOLDERS}
    roots = [*binaries, *libraries, _SHARED_DATA, *_java_settings(binaries)]
    readable = {*all_but(roots, hidden | others)}

    settings = {
        file.resolve() for each in interpreters for file in each.parent.parent.glob("pyvenv.cfg")
    }
    packages = {path for each in settings for path in each.parent.glob("lib/*/site-packages")}
    readable |= {*all_but(settings | packages, hidden | {each / "bj_bench" for each in packages})}
    return Grants(
        sorted({*also.readable, *map(str, readable)}),
        sorted({*also.listable, *map(str, pythons | packages)}),
    )


def for_compilers(compilers: set[Path], hidden: set[Path], *, also: Grants) -> Grants:
    """Grant as for interpreters, and the programs and headers installed with them or the system."""
    granted = for_interpreters(compilers, hidden, also=also)
    homes = {*map(Path, _SYSTEM_HOMES), *(each.resolve().parent.parent for each in compilers)}
    folders = {path.resolve() for home in homes for name in _TOOLCHAIN for path in home.glob(name)}
    readable = {*granted.readable, *map(str, all_but(folders, hidden))}
    return replace(granted, readable=sorted(readable))


def _java_settings(binaries: set[Path]) -> Iterator[Path]:
    """Yield the settings that Java reads. Debian keeps them in /etc, behind links."""
    for home in {each.parent.parent for each in binaries if each.name in ("java", "javac")}:
        yield from (file.resolve() for name in _JAVA_SETTINGS for file in home.glob(name))


def samples(paths: Iterable[str | Path]) -> list[str]:
    """Pick one file that anyone may read from each file system that these paths lie on."""
    found: dict[int, str] = {}
    for path in map(Path, paths):
        with suppress(OSError):
            if (device := path.stat().st_dev) not in found:
                modes = ((each, each.lstat().st_mode) for each in (path, *path.glob("*")))
                plain = (each for each, mode in modes if stat.S_ISREG(mode) and mode & stat.S_IROTH)
                if file := next(plain, None):
                    found[device] = str(file)
    return list(found.values())


def all_but(roots: Iterable[Path], hidden: set[Path]) -> Iterator[Path]:
    """Yield paths that cover `roots` except for `hidden`.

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
        elif path.is_dir() and os.access(path, os.R_OK):
            pending += _entries(path, hidden)


def _entries(folder: Path, hidden: set[Path]) -> Iterator[Path]:
    """Yield a folder's entries. A link stands for its target, unless that is in a hidden folder."""
    for entry in folder.iterdir():
        if not entry.is_symlink():
            yield entry
        elif hidden.isdisjoint((target := Path(os.path.realpath(entry))).parents):
            yield target
