"""Serving the host's requests inside the guest. The player shares its Python, and may alter it."""

import gc
import marshal
import os
import site
import sys
import time
from importlib import import_module
from types import CodeType
from typing import Any

from bj_bench.engine.turn import Turn

from ..exceptions import describe, stack_text
from ..module_host import ModuleHost
from ..protocol import OUT_OF_MEMORY
from . import SEPARATOR

# These modules are compiled beforehand. Any other is compiled each time it is imported.
_OFTEN_IMPORTED = (
    "argparse base64 copy csv dataclasses datetime decimal fractions gzip hashlib heapq json "
    "logging pathlib pickle pkgutil pprint runpy sqlite3 statistics string tempfile traceback"
)
_SECONDS_WORTH_NOTING = 0.1  # of sleep
_OUT_OF_MEMORY = OUT_OF_MEMORY.encode().decode("latin-1")

_monitoring: Any = getattr(sys, "monitoring", None)  # the guest's Python has it


class Guest(ModuleHost):
    """Each public method serves the request of the same name."""

    sheet = bytearray()  # of the request that is being served

    def write_bytecode(self) -> None:
        for name in _OFTEN_IMPORTED.split():
            import_module(name)
        import_module("compileall").compile_dir("/library", quiet=2)

    def set_up(self, own_files: str) -> None:
        gc.set_threshold(20_000)  # as in a native process
        sys.dont_write_bytecode = True
        sys.argv[:] = [""]
        site.setquit()
        # The guest has no clock for CPU time. Loops that wait on one would never end.
        time.process_time = time.thread_time = time.monotonic
        _note_where_it_may_hang(own_files)

    def load_player(self, *details: Any) -> None:
        self.sheet = bytearray(self.load(*details))

    def answer_part(self, new_games: bool, watched: bool, size: int, *columns: Any) -> None:
        self.sheet = bytearray(size)
        if watched:
            _monitoring.restart_events()
        self.answer(new_games, False, Turn(*columns), self.sheet)

    def run_script(self, words: list[str], folder: str) -> None:
        """Run a script as `python SCRIPT ...` would, and put its exit status on the sheet."""
        sys.argv[:] = words
        sys.path.insert(0, os.path.dirname(words[0]))
        os.chdir(folder)
        self.sheet = bytearray([_exit_status(words[0]) % 256])
        sys.stdout.flush()


def _exit_status(script: str) -> int:
    try:
        import_module("runpy").run_path(script, run_name="__main__")
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return leaving.code or 0
        print(leaving.code, file=sys.stderr)
    except BaseException as error:
        print(describe(error).traceback, file=sys.stderr)
    else:
        return 0
    return 1


def _note_where_it_may_hang(own_files: str) -> None:
    """Report the stack before a long sleep and in a loop, as the guest cannot be interrupted.

    Each loop is noted once, until events are restarted, so this costs the player next to nothing.
    """
    note, sleep = import_module("wit_world").note, time.sleep

    def on_jump(code: CodeType, source: int, target: int) -> object:
        if target <= source and code.co_filename.startswith(own_files):
            note(stack_text(sys._getframe()))
        return _monitoring.DISABLE

    def noted_sleep(seconds: Any, /) -> None:
        if seconds >= _SECONDS_WORTH_NOTING:
            note(stack_text(sys._getframe()))
        sleep(seconds)

    time.sleep = noted_sleep
    _monitoring.use_tool_id(tool := _monitoring.OPTIMIZER_ID, "bj-bench")
    _monitoring.register_callback(tool, _monitoring.events.JUMP, on_jump)
    _monitoring.set_events(tool, _monitoring.events.JUMP)


_guest = Guest()


def serve(request: str) -> str:
    """Serve a request, and reply with the cause of any fault, a separator, and the sheet."""
    try:
        _guest.sheet, cause = bytearray(), b""
        try:
            verb, *arguments = marshal.loads(request.encode("latin-1"))
            getattr(_guest, verb)(*arguments)
        except BaseException as error:
            cause = describe(error).encode()
        return f"{cause.decode('latin-1')}{SEPARATOR}{_guest.sheet.decode('latin-1')}"
    except MemoryError:
        return _OUT_OF_MEMORY
