"""Seeding the global generators: Python's, and those of libraries whenever they are imported."""

import random
import sys
from binascii import crc32
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_LIBRARIES: dict[str, Callable[[ModuleType, int], object]] = {
    "numpy.random": lambda module, number: module.seed(number),
    "torch": lambda module, number: module.default_generator.manual_seed(number),
}


class GlobalGenerators:
    """Seeds each library from an import hook. Importing NumPy to seed it would slow every start."""

    def __init__(self) -> None:
        self._number = 0
        self._imported: dict[str, ModuleType] = {}
        sys.meta_path.insert(0, self)

    def seed(self, seed: bytes | int) -> None:
        random.seed(seed)
        self._number = seed if isinstance(seed, int) else crc32(seed)
        for name, module in self._imported.items():
            _LIBRARIES[name](module, self._number)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _LIBRARIES else None
        if spec and spec.loader and spec.submodule_search_locations:
            execute = spec.loader.exec_module

            def execute_and_seed(module: ModuleType) -> None:
                execute(module)
                _LIBRARIES[name](module, self._number)
                self._imported[name] = module

            spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec
