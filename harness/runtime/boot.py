"""The script that a player's process starts with.

Python runs it without `site`, so nothing of bj-bench can be imported yet. It makes the engine
and the runtime importable from wherever they are installed, and leaves the built-in players out.
"""

import gc
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from types import ModuleType


class _EngineFinder:
    def __init__(self, folder: str) -> None:
        self._file = os.path.join(folder, "__init__.py")

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, self._file) if name == "bj_bench.engine" else None


def _mount(engine: str, harness: str) -> None:
    for name, folders in (("bj_bench", []), ("bj_bench.harness", [harness])):
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = folders
    sys.meta_path.insert(0, _EngineFinder(engine))


if __name__ == "__main__":
    gc.set_threshold(20_000)  # at the default, imports set off many collections that free nothing
    _mount(engine=sys.argv[1], harness=sys.argv[2])

    descriptors = [*map(int, sys.argv[4:])]
    if sys.platform == "win32":  # a process inherits handles there
        import msvcrt

        descriptors = [msvcrt.open_osfhandle(handle, 0) for handle in descriptors]
    import_module(f"bj_bench.harness.runtime.{sys.argv[3]}").main(*descriptors)
