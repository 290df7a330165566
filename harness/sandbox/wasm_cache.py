"""The WebAssembly guest, which is built on first use and kept in the user's cache."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from ..runtime import wasm
from .grants import ENGINE, RUNTIME
from .process import SandboxError, describe_exit

_VARIABLE = "BJ_BENCH_CACHE"
_TOOLS = ("wasmtime", "componentize-py")
_BUILD_INPUTS = ("app.py", "build.py", "instance.py", "stack.py", "world.wit")
_CONTENTS = "contents.json"  # in each folder: its files and their sizes
_LIBRARY = {ENGINE: "bj_bench/engine", RUNTIME: "bj_bench/harness/runtime"}


def cache_folder() -> Path:
    return Path(os.environ.get(_VARIABLE) or user_cache_path("bj-bench", False)).absolute()


def guest_and_library() -> tuple[Path, Path]:
    """Return the folders of the guest and of its copy of our code, built if missing or damaged."""
    tools = "".join([_CONTENTS, sysconfig.get_platform(), *map(version, _TOOLS)])
    sources = {
        file: Path(name, file.relative_to(folder))
        for folder, name in _LIBRARY.items()
        for file in sorted(folder.rglob("*.py"))
    }
    try:
        cache = _private(cache_folder())
        guest = cache / f"guest-{_key(tools, (RUNTIME / 'wasm' / each for each in _BUILD_INPUTS))}"
        library = cache / f"library-{_key(guest.name, sources)}"
        _discard_if_damaged(guest, library)
        _make_once(guest, _build_guest)
        _make_once(library, partial(_build_library, guest, sources))
    except OSError as error:
        raise _cannot_prepare(f"{error.filename or cache_folder()}: {error.strerror}") from None
    return guest, library


def _private(cache: Path) -> Path:
    """Refuse a cache that other users can change, as its machine code is loaded unchecked."""
    cache.mkdir(0o700, parents=True, exist_ok=True)
    if sys.platform != "win32" and (
        cache.stat().st_uid != os.geteuid() or cache.stat().st_mode & 0o022
    ):
        raise _cannot_prepare(f"other users can change {cache}")
    return cache


def _key(text: str, files: Iterable[Path]) -> str:
    contents = b"\0".join([text.encode(), *map(Path.read_bytes, files)])
    return hashlib.sha256(contents).hexdigest()[:16]


def _discard_if_damaged(*folders: Path) -> None:
    """Clear all these folders away if one has lost a file, as a cleaner of caches may leave it."""
    damaged = (_damaged_file(folder) for folder in folders if folder.exists())
    if file := next(filter(None, damaged), None):
        _say(f"{file} is missing or damaged, so the wasm sandbox is built again.")
        with TemporaryDirectory(prefix="unfinished-", dir=folders[0].parent) as waste:
            for folder in folders:
                with suppress(FileNotFoundError):
                    folder.rename(Path(waste, folder.name))


def _damaged_file(folder: Path) -> Path | None:
    file = folder / _CONTENTS
    try:
        sizes: dict[str, int] = json.loads(file.read_bytes())
        for name, size in sizes.items():
            file = folder / name
            if file.stat().st_size != size:
                return file
    except (OSError, ValueError):
        return file
    return None


def _make_once(folder: Path, fill: Callable[[Path], None]) -> None:
    """Make a folder whole or not at all. If two runs make it at once, the quicker wins."""
    if folder.exists():
        return
    with TemporaryDirectory(prefix="unfinished-", dir=folder.parent) as workshop:
        (draft := Path(workshop, "draft")).mkdir(0o700)
        fill(draft)
        files = (each for each in draft.rglob("*") if each.is_file())
        sizes = {each.relative_to(draft).as_posix(): each.stat().st_size for each in files}
        (draft / _CONTENTS).write_text(json.dumps(sizes), encoding="utf-8")
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():
                raise


def _build_guest(folder: Path) -> None:
    _say(f"Preparing the wasm sandbox in {cache_folder()}. This takes a minute or so, once.")
    _say("  1 of 2: building Python for WebAssembly")
    _run_step("snapshot", folder)
    _say("  2 of 2: compiling it for this machine")
    _run_step("machine_code", folder)


def _build_library(guest: Path, sources: dict[Path, Path], folder: Path) -> None:
    for file, place in sources.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / place)
    _run_step("bytecode", guest, folder)


def _run_step(step: str, *folders: Path) -> None:
    command = [sys.executable, "-Pm", f"{wasm.__name__}.build", step, *map(str, folders)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace").strip().rpartition("\n")[2]
        raise _cannot_prepare(f"a step {describe_exit(done.returncode)}: {said}")


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def _cannot_prepare(reason: str) -> SandboxError:
    return SandboxError(
        f"the wasm sandbox could not be prepared: {reason}. It needs about 100 MB in a folder of "
        f"your own; set {_VARIABLE} to choose another"
    )
