"""The loop in a player's process that answers the worker's requests."""

import marshal
import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NoReturn

from .exceptions import FaultError, describe
from .protocol import EXIT_OUT_OF_MEMORY, HEADER, QUESTIONS, framed, noted

if TYPE_CHECKING:
    from .module_host import ModuleHost
    from .wasm.module import WasmModule


class Host:
    """Each public method serves the request of the same name. `module` serves the others.

    A subclass adds `confine`, which comes first, and `become`.
    """

    module: "ModuleHost | WasmModule"

    def __init__(self, stack_dumps: int, sheet: int) -> None:
        self._stack_dumps, self._sheet_file = stack_dumps, sheet
        self._successor: Callable[[int, int], NoReturn] | None = None  # takes over stdin and stdout

    def load(self, *details: Any) -> None:
        loaded = self.module.load(*details)
        self._sheet.entries[: len(QUESTIONS)] = loaded[: len(QUESTIONS)]
        if notes := loaded[len(QUESTIONS) :]:
            raise FaultError(noted(notes.decode(errors="replace")))

    def answer(self, new_games: bool, one_by_one: bool, *columns: Any) -> None:
        self.module.answer(new_games, one_by_one, self._sheet.turn(columns), self._sheet.entries)

    def _open_sheet(self) -> None:
        from .sheet import SharedSheet  # a program needs neither it nor the engine

        self._sheet = SharedSheet(self._sheet_file)

    def serve(self, requests: int, replies: int) -> None:
        """Serve on these file descriptors until the worker hangs up."""
        sys.unraisablehook = _unless_out_of_memory
        for descriptor in (requests, replies, self._stack_dumps, self._sheet_file):
            os.set_inheritable(descriptor, False)

        with open(replies, "wb") as outgoing:
            for verb, *arguments in _received(requests):
                try:
                    getattr(self if hasattr(self, verb) else self.module, verb)(*arguments)
                    reply = b""
                except BaseException as error:
                    reply = describe(error).encode()
                outgoing.write(framed(reply))
                outgoing.flush()
                if self._successor:
                    self._successor(requests, replies)


def _received(descriptor: int) -> Iterator[tuple[Any, ...]]:
    with open(descriptor, "rb") as incoming:
        try:
            while header := incoming.read(HEADER.size):
                yield marshal.loads(incoming.read(*HEADER.unpack(header)))
        except MemoryError:  # half a request is lost, so no reply could be trusted
            os._exit(EXIT_OUT_OF_MEMORY)


def _unless_out_of_memory(event: "sys.UnraisableHookArgs") -> None:
    """Keep Python's complaints, as it unwinds from a MemoryError, out of the player's output."""
    if event.exc_type is not MemoryError:
        sys.__unraisablehook__(event)
