"""A player's process: confine it, import the player, then answer the worker's requests."""

import faulthandler
import marshal
import os
import signal
import site
import sys
from collections.abc import Iterator
from typing import Any

from .confine import confine
from .exceptions import describe
from .launch import launch
from .protocol import EXIT_OUT_OF_MEMORY, HEADER, framed


class Host:
    """Each public method serves the request of the same name. `module` serves the others."""

    _filtered: bool  # whether seccomp is in force

    def __init__(self, sheet: int) -> None:
        self._sheet = sheet
        self.module: object = None
        self.successor: dict[str, Any] | None = None  # the program to become, after replying

    def confine(self, import_path: list[str], confinement: dict[str, Any]) -> None:
        if not confinement["to_launch"]:
            from .module_host import ModuleHost

            self.module = ModuleHost(self._sheet)
        sys.path += import_path
        sys.dont_write_bytecode = True
        del sys.argv[1:]
        site.setquit()
        confine(**confinement)
        self._filtered = confinement["full"]

    def become(self, words: list[str], folder: str) -> None:
        self.successor = {"words": words, "folder": folder, "filtered": self._filtered}


def serve(requests: int, replies: int, stack_dumps: int, sheet: int) -> None:
    """Serve on these file descriptors until the worker hangs up."""
    faulthandler.enable(stack_dumps, all_threads=False)
    faulthandler.register(signal.SIGTERM, stack_dumps, all_threads=False, chain=True)
    sys.unraisablehook = _unless_out_of_memory
    host = Host(sheet)
    for descriptor in (requests, replies, stack_dumps, sheet):
        os.set_inheritable(descriptor, False)

    with open(replies, "wb") as outgoing:
        for verb, *arguments in _received(requests):
            try:
                getattr(host if hasattr(host, verb) else host.module, verb)(*arguments)
                reply = b""
            except BaseException as error:
                reply = describe(error).encode()
            outgoing.write(framed(reply))
            outgoing.flush()
            if host.successor:
                launch(**host.successor, stdin=requests, stdout=replies)


def _received(descriptor: int) -> Iterator[tuple[Any, ...]]:
    with open(descriptor, "rb") as incoming:
        try:
            while header := incoming.read(HEADER.size):
                yield marshal.loads(incoming.read(*HEADER.unpack(header)))
        except MemoryError:  # half a request is lost, so no reply could be trusted
            os._exit(EXIT_OUT_OF_MEMORY)


def _unless_out_of_memory(event: "sys.UnraisableHookArgs") -> None:
    """Python's complaints as it unwinds from a MemoryError are not the player's output."""
    if event.exc_type is not MemoryError:
        sys.__unraisablehook__(event)
