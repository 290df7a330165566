"""The steps that make a guest. Each runs in a process of its own, as it takes much memory.

`python -m` runs this with a step's name and its arguments.
"""

import os
import shutil
import sys
from pathlib import Path

from wasmtime.component import Component

from . import COMPONENT, PYTHON
from .instance import GuestInstance, Mount, new_engine

_APP = "_bj_bench_guest"  # a name that no module of a player's will have


def snapshot(folder: Path) -> None:
    """Make `guest.wasm`, and copy the guest's standard library out."""
    import componentize_py

    here, source = Path(__file__).parent, folder / "source"
    # Without an environment of its own, the build would be shown this machine's libraries.
    (source / "environment/lib/site-packages").mkdir(parents=True)
    os.environ["VIRTUAL_ENV"] = str(source / "environment")
    shutil.copyfile(here / "app.py", source / f"{_APP}.py")
    world = "-d", str(here / "world.wit"), "-w", "guest"
    app = "componentize", "-p", str(source), _APP, "-o", str(folder / "guest.wasm")
    sys.argv[1:] = *world, *app
    componentize_py.script()  # type: ignore[attr-defined]
    (source / "python").rename(folder / PYTHON)
    shutil.rmtree(source)


def machine_code(folder: Path) -> None:
    compiled = Component.from_file(new_engine(), folder / "guest.wasm").serialize()
    (folder / COMPONENT).write_bytes(compiled)
    (folder / "guest.wasm").unlink()


def bytecode(guest: Path, library: Path) -> None:
    """Compile the libraries in the guest. It may write to them, as only our own code runs."""
    mounts = Mount(str(guest / PYTHON), "/python", True), Mount(str(library), "/library", True)
    GuestInstance(str(guest / COMPONENT), mounts).tell("write_bytecode")


if __name__ == "__main__":
    globals()[sys.argv[1]](*map(Path, sys.argv[2:]))
