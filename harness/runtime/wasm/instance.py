"""One running guest. It can reach the folders that it is given, and nothing else."""

import marshal
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from wasmtime import Config, Engine, ExitTrap, Store, WasiConfig, WasmtimeError, _ffi
from wasmtime.component import Component, Linker

from ..exceptions import FaultError
from ..protocol import EXIT_OUT_OF_MEMORY, GARBLED, FaultCause
from . import SEPARATOR
from .stack import STACK_BYTES

_NO_ROOM_FOR_A_MESSAGE = r"wit_dylib_(push|pop)_string|cabi_realloc"  # in a trap's backtrace
_EXIT_TRAPPED = 134  # as after `abort`


class Mount(NamedTuple):
    folder: str
    seen_as: str
    writable: bool = False


def new_engine() -> Engine:
    config = Config()
    config.max_wasm_stack = STACK_BYTES
    # The async stack is unused, but must not be the smaller of the two. It has no public setter.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), STACK_BYTES)
    return Engine(config)


class GuestInstance:
    """A guest that shares this process's standard streams. If it ends, so does this process."""

    def __init__(
        self,
        component: str,
        mounts: Sequence[Mount],
        *,
        variables: Sequence[tuple[str, str]] = (),
        memory_mb: int | None = None,
        on_note: Callable[[str], None] = print,
        on_crash: Callable[[str], object] = print,
    ) -> None:
        wasi = WasiConfig()
        wasi.inherit_stdin()
        wasi.inherit_stdout()
        wasi.inherit_stderr()
        wasi.env = variables
        for mount in mounts:
            wasi.preopen_dir(mount.folder, mount.seen_as, fs_mutable=mount.writable)

        self._on_crash = on_crash
        self._store = Store(engine := new_engine())
        self._store.set_wasi(wasi)
        self._store.set_limits(memory_size=memory_mb * 2**20 if memory_mb else -1)
        linker = Linker(engine)
        linker.add_wasip2()
        with linker.root() as imports:
            imports.add_func("note", lambda _, stack: on_note(stack))
        instance = linker.instantiate(self._store, _load(engine, component))
        serve = instance.get_func(self._store, "serve")
        assert serve is not None
        self._serve = serve

    def ask(self, verb: str, *arguments: Any) -> tuple[bytes, FaultCause | None]:
        """Make a request, and return its sheet and the cause of any fault. Neither is trusted."""
        try:
            reply = self._serve(self._store, marshal.dumps((verb, *arguments), 2).decode("latin-1"))
            self._serve.post_return(self._store)
        except WasmtimeError as error:
            self._end(error)
        cause, _, sheet = (part.encode("latin-1", "replace") for part in reply.partition(SEPARATOR))
        return sheet, (FaultCause.decode(cause) or GARBLED) if cause else None

    def tell(self, verb: str, *arguments: Any) -> None:
        if cause := self.ask(verb, *arguments)[1]:
            raise FaultError(cause)

    def _end(self, error: WasmtimeError) -> NoReturn:
        if isinstance(error, ExitTrap):
            os._exit(error.code)
        if re.search(_NO_ROOM_FOR_A_MESSAGE, report := str(error)):
            os._exit(EXIT_OUT_OF_MEMORY)
        self._on_crash(report.strip().rpartition("\n")[2].strip())
        os._exit(_EXIT_TRAPPED)


def _load(engine: Engine, file: str) -> Component:
    with suppress(WasmtimeError):  # mapping the file is far quicker, but Wine cannot do it
        return Component.deserialize_file(engine, file)
    with open(file, "rb") as compiled:
        return Component.deserialize(engine, compiled.read())
