"""The sandbox in which a player runs in CPython for WASI, under wasmtime."""

import os
import re
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Self

from ..core.limits import Limits
from ..runtime.protocol import SHEET_WIDTH, guest_path
from ..runtime.wasm import COMPONENT, PYTHON
from . import grants
from .interface import Sandbox
from .process import PlayerProcess, ProcessSpec, SandboxError, unconfinable
from .spawning import spawn_confined
from .workspace import Workspace

_PACKAGES = ("wasmtime", "componentize_py", "platformdirs")
_NOT_BUILT_FOR = {
    "win32": "a 32-bit Python (install a 64-bit one)",
    "win-arm64": 'an ARM64 Python on Windows (install an x64 one, with pip install ".[wasm]")',
}


@dataclass(frozen=True)
class WasmSandbox(Sandbox):
    name = "wasm"
    layers = ("process", "wasm")
    hides_files = True
    has_libraries = reports_each_move = False
    python_version = "3.14"

    import_path: tuple[str, ...] = ()  # where the process finds wasmtime
    guest: Path = Path()
    library: Path = Path()

    @classmethod
    def missing(cls) -> str | None:
        if all(map(find_spec, _PACKAGES)):
            return None
        if (system := sysconfig.get_platform()) in _NOT_BUILT_FOR:
            return f"the wasm sandbox has no build for {_NOT_BUILT_FOR[system]}"
        return 'the wasm sandbox is not installed (in bj-bench\'s folder: pip install ".[wasm]")'

    def prepared(self, interpreters: Iterable[Path] = ()) -> Self:
        if reason := self.missing():
            raise unconfinable(reason)
        from .wasm_cache import guest_and_library

        guest, library = guest_and_library()
        import_path = tuple(map(str, grants.site_packages()))
        return replace(self, import_path=import_path, guest=guest, library=library)

    def can_run(self, words: list[str]) -> bool:
        is_python = re.fullmatch(r"python[\d.]*(\.exe)?", os.path.basename(words[0]), re.IGNORECASE)
        return bool(is_python and words[1:]) and {"-c", "-m"}.isdisjoint(words[1:2])

    def spawn(
        self, files: list[Path], limits: Limits, *, games: int, output: bytearray, launches: bool
    ) -> PlayerProcess:
        workspace = Workspace(files[0], limits.scratch_mb, links=False)
        folders = [(name, guest_path(folder)) for name, folder in workspace.variables().items()]
        confinement = {
            "component": str(self.guest / COMPONENT),
            "python": str(self.guest / PYTHON),
            "library": str(self.library),
            "readable": [*map(str, files)],
            "scratch": str(workspace.root),
            "scratch_mb": limits.scratch_mb,
            "memory_mb": limits.memory_mb,
            "variables": [*folders, ("USER", "player")],
            "to_launch": launches,
        }
        spec = ProcessSpec(
            SHEET_WIDTH * games, output, workspace, limits.memory_mb, {}, in_wasm=True
        )
        try:
            return spawn_confined(spec, self.import_path, confinement)
        except SandboxError as error:
            error.add_note(f"If its files are damaged, delete {self.guest.parent} and try again.")
            raise
