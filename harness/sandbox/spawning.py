"""Starting a player's process in this system's way."""

import sys
from contextlib import ExitStack, closing
from typing import Any

from .process import PlayerProcess, ProcessSpec


def spawn_confined(
    spec: ProcessSpec, import_path: tuple[str, ...], confinement: dict[str, Any]
) -> PlayerProcess:
    """Start a process, and have its `Host` apply `confinement`."""
    if sys.platform == "win32":
        from .windows import WindowsProcess as Process
    else:
        from .posix import PosixProcess as Process

    with ExitStack() as unless_confined:
        process = unless_confined.enter_context(closing(Process(spec)))
        process.set_up("confine", import_path, confinement)
        unless_confined.pop_all()
    return process
