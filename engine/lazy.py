"""Public names that a package imports only when they are first used."""

from collections.abc import Callable
from importlib import import_module


def loaded_on_use(package: str, **modules: str) -> Callable[[str], object]:
    """Make a `__getattr__` for `package`. Each keyword maps a name to the name's module."""

    def load(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return load
