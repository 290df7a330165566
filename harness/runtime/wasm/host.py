"""A player's process that holds a guest: it passes the worker's requests on."""

import os
import sys
from functools import partial
from itertools import dropwhile
from typing import TYPE_CHECKING, Any, NoReturn

from ..protocol import guest_path, stack_note
from ..serving import Host
from .stack import in_a_deep_stack

if TYPE_CHECKING:  # wasmtime cannot be imported until the worker has said where it is
    from .instance import GuestInstance


class WasmHost(Host):
    _has_a_note = False

    def confine(self, import_path: list[str], confinement: dict[str, Any]) -> None:
        sys.path += import_path
        self._confinement = confinement
        if sys.platform != "win32":
            from ..confine import limit_files

            limit_files(confinement["scratch_mb"])
        if not confinement["to_launch"]:
            from .module import WasmModule

            self._open_sheet()
            self.module = WasmModule(self._start_guest(), self._forget_the_stack)

    def become(self, words: list[str], folder: str) -> None:
        """Prepare to run a Python script in the guest. Python and its options are dropped."""
        script = dropwhile(lambda word: word.startswith("-"), words[1:])
        self._successor = partial(self._run_script, [*map(self._as_seen, script)], folder)

    def _run_script(self, words: list[str], folder: str, stdin: int, stdout: int) -> NoReturn:
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        status, _ = self._start_guest().ask("run_script", words, guest_path(folder))
        os._exit(status[0] if status else 1)

    def _as_seen(self, word: str) -> str:
        is_a_path = word.startswith(tuple(self._confinement["readable"]))
        return guest_path(word) if is_a_path else word

    def _start_guest(self) -> "GuestInstance":
        from .instance import GuestInstance, Mount

        given = self._confinement
        mounts = [
            Mount(given["python"], "/python"),
            Mount(given["library"], "/library"),
            *(Mount(folder, guest_path(folder)) for folder in given["readable"]),
            Mount(given["scratch"], guest_path(given["scratch"]), writable=True),
        ]
        guest = GuestInstance(
            given["component"],
            mounts,
            variables=given["variables"],
            memory_mb=given["memory_mb"],
            on_note=self._note,
            on_crash=lambda reason: os.write(self._stack_dumps, reason.encode()),
        )
        guest.tell("set_up", guest_path(given["readable"][0]))
        return guest

    def _note(self, stack: str) -> None:
        self._has_a_note = bool(stack)
        os.write(self._stack_dumps, stack_note(stack))

    def _forget_the_stack(self) -> None:
        if self._has_a_note:
            self._note("")


def main(requests: int, replies: int, stack_dumps: int, sheet: int) -> None:
    in_a_deep_stack(partial(WasmHost(stack_dumps, sheet).serve, requests, replies))
