"""A player's process on Windows, where pipes cannot be polled, so each has a thread."""

import mmap
import msvcrt
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue

from ..runtime.protocol import MAX_REPLY
from . import job_object
from .budget import TimeCheck
from .child import CHUNK, ChildProcess
from .clock import Clock
from .process import ChannelError, ProcessSpec

assert sys.platform == "win32"  # for the type checker

# Without these, libraries do not load or cannot find a place for their files.
_INHERITED = (
    *(
        "COMSPEC",
        "PATH",
        "PATHEXT",
        "PROCESSOR_ARCHITECTURE",
        "SYSTEMDRIVE",
        "SYSTEMROOT",
        "WINDIR",
    ),
    *("APPDATA", "LOCALAPPDATA", "TEMP", "TMP", "USERNAME", "USERPROFILE"),
)
_CHUNKS_READ_AHEAD = 16
_SECONDS_TO_DRAIN = 0.5


class WindowsProcess(ChildProcess):
    def __init__(self, spec: ProcessSpec) -> None:
        super().__init__(spec)
        self._entries = mmap.mmap(self._sheet.fileno(), spec.sheet_size)
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        stack_dumps, their_stack_dumps = os.pipe()
        printed, their_printed = os.pipe()

        passed = their_requests, their_replies, their_stack_dumps, self._sheet.fileno()
        handles = [*map(msvcrt.get_osfhandle, passed)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        self._process = subprocess.Popen(
            # A virtual environment's own python.exe only starts this one.
            self._command(sys._base_executable, handles),  # type: ignore[attr-defined]
            stdin=subprocess.DEVNULL,
            stdout=their_printed,
            stderr=their_printed,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
            cwd=os.path.abspath(os.sep),
            env=self._environment(_INHERITED),
            creationflags=subprocess.CREATE_NO_WINDOW,  # so Ctrl-C reaches the harness alone
        )
        for end in (their_requests, their_replies, their_stack_dumps, their_printed):
            os.close(end)
        self._job = job_object.JobObject(
            self._process.pid, None if spec.in_wasm else spec.memory_mb
        )
        self.clock = Clock(self._process.pid, self._job.cpu_seconds)

        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: Queue[bytes] = Queue(_CHUNKS_READ_AHEAD)
        self._unread, self._hung_up = b"", False
        _in_a_thread(_write, requests, self._requests.get)
        _in_a_thread(_read, replies, self._replies.put)
        self._keepers = [
            _in_a_thread(_read, printed, self._keep_printed),
            _in_a_thread(_read, stack_dumps, self._keep_stacks),
        ]

    def exchange(
        self,
        request: bytes,
        receive: Callable[[bytes], bool],
        on_tick: TimeCheck,
        read_size: int = MAX_REPLY,
    ) -> None:
        whole = False

        def owes_an_answer() -> bool:
            return not whole and self._replies.empty()

        self._requests.put(request)
        while not whole:
            began = time.monotonic()
            with suppress(Empty):
                self._unread = self._unread or self._next_chunk(self._seconds_to_tick())
                chunk, self._unread = self._unread[:read_size], self._unread[read_size:]
                whole = receive(chunk)
            self._keep_time(began, on_tick, owes_an_answer)

    def close_input(self) -> None:
        self._requests.put(None)

    def prepare_sheet(self, size: int, columns: Iterable[bytes]) -> None:
        self._entries[:size] = bytes(size)
        self._sheet.seek(self._spec.sheet_size)
        self._sheet.writelines(columns)

    def read_sheet(self, size: int) -> bytes:
        return self._entries[:size]

    def close(self) -> None:
        self._terminate()
        self._process.wait()
        self._job.close()
        self.close_input()
        with suppress(ChannelError, Empty):
            while True:  # take the unread replies, or their thread might block for ever
                self._next_chunk(_SECONDS_TO_DRAIN)
        self._drain()
        self._entries.close()
        self._release()

    def _terminate(self) -> None:
        self._job.terminate()

    def _drain(self) -> None:
        if self._process.poll() is not None:
            for thread in self._keepers:
                thread.join(_SECONDS_TO_DRAIN)

    def _next_chunk(self, seconds: float) -> bytes:
        if self._hung_up or not (chunk := self._replies.get(timeout=seconds)):
            self._hung_up = True
            raise ChannelError
        return chunk


def _in_a_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    (thread := threading.Thread(target=work, args=arguments, daemon=True)).start()
    return thread


def _read(end: int, keep: Callable[[bytes], None]) -> None:
    """Pass each chunk from a pipe to `keep`, and then an empty chunk to mark the end."""
    with open(end, "rb", buffering=0) as pipe:
        while chunk := pipe.read(CHUNK):
            keep(chunk)
    keep(b"")


def _write(end: int, take: Callable[[], bytes | None]) -> None:
    with suppress(OSError), open(end, "wb") as pipe:  # a lost process is noticed by its replies
        while (request := take()) is not None:
            pipe.write(request)
            pipe.flush()
