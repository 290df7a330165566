"""A native player's process: confine it, then import the player or become its program."""

import faulthandler
import signal
import site
import sys
from functools import partial
from typing import Any

from .serving import Host

if sys.platform == "win32":
    from .windows import confine, keep_noting_the_stack, launch
else:
    from .confine import confine
    from .launch import launch


class NativeHost(Host):
    _filtered: bool  # whether seccomp is in force

    def confine(self, import_path: list[str], confinement: dict[str, Any]) -> None:
        if not confinement["to_launch"]:
            from .module_host import ModuleHost

            self._open_sheet()
            self.module = ModuleHost()
        sys.path += import_path
        sys.dont_write_bytecode = True
        del sys.argv[1:]
        site.setquit()
        confine(**confinement)
        self._filtered = confinement["full"]

    def become(self, words: list[str], folder: str) -> None:
        self._successor = partial(launch, words, folder, filtered=self._filtered)


def main(requests: int, replies: int, stack_dumps: int, sheet: int) -> None:
    faulthandler.enable(stack_dumps, all_threads=False)
    if sys.platform == "win32":
        keep_noting_the_stack(stack_dumps)
    else:
        faulthandler.register(signal.SIGTERM, stack_dumps, all_threads=False, chain=True)
    NativeHost(stack_dumps, sheet).serve(requests, replies)
