"""The guest's entry point. It is run once, as the guest is built, and a snapshot is then taken.

The rest of bj-bench stays out of the snapshot, so that a new version does not need a new guest.
"""

import os
import sys
from importlib import import_module

_BUILD_FOLDER = "/0"  # where componentize-py mounts the folder that holds this file
_UNNEEDED = ("__pycache__", "config-", "ensurepip", "idlelib", "pydoc_data", "site-packages")
_EVERY_PLAYER_NEEDS = "binascii gc importlib.util numbers random struct typing unicodedata"


class WitWorld:
    def serve(self, request: str) -> str:
        if "bj_bench" not in sys.modules:
            sys.path[:] = ["/python", "/library"]
            sys.path_importer_cache.clear()
        return import_module("bj_bench.harness.runtime.wasm.guest").serve(request)  # type: ignore[no-any-return]


def _copy_out_the_standard_library() -> None:
    """Copy the library while the build can see it. A snapshot keeps only imported modules."""
    for folder, inside, files in os.walk("/python"):
        inside[:] = [name for name in inside if not name.startswith(_UNNEEDED)]
        os.mkdir(_BUILD_FOLDER + folder)
        for file in (f"{folder}/{name}" for name in files):
            with open(file, "rb") as original, open(_BUILD_FOLDER + file, "wb") as copy:
                copy.write(original.read())


if sys.platform == "wasi":
    _copy_out_the_standard_library()
    for name in ("wit_world", *_EVERY_PLAYER_NEEDS.split()):
        import_module(name)
