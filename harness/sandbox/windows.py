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
from typing import Any

from ..runtime.protocol import MAX_REPLY
from . import job_object
from .budget import TimeCheck
from .child import CHUNK, ChildProcess
from .clock import Clock
from .process import ChannelError, ProcessSpec, Receiver

assert sys.platform == "win32"  # for the type checker

# Without these, libraries do not load or cannot find a place for their files.
_INHERITED = (
    "COMSPEC PATH PATHEXT PROCESSOR_ARCHITECTURE SYSTEMDRIVE SYSTEMROOT WINDIR "
    "APPDATA LOCALAPPDATA TEMP TMP USERNAME USERPROFILE"
)
_CHUNKS_READ_AHEAD = 16
_SECONDS_TO_DRAIN = 0.5


class WindowsProcess(ChildProcess):
    def __init__(self, spec: ProcessSpec) -> None:
        # A virtual environment's own python.exe only starts this one.
        super().__init__(spec, sys._base_executable, _INHERITED.split())  # type: ignore[attr-defined]
        self._job = job_object.JobObject(
            self._process.pid, None if spec.in_wasm else spec.memory_mb
        )
        self.clock = Clock(self._process.pid, self._job.cpu_seconds)
        self._entries = mmap.mmap(self._sheet.fileno(), spec.sheet_size)

        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._inbox: Queue[bytes] = Queue(_CHUNKS_READ_AHEAD)
        self._unread, self._hung_up = b"", False
        _in_a_thread(_write, self._requests, self._outbox.get)
        _in_a_thread(_read, self._replies, self._inbox.put)
        self._readers = [_in_a_thread(_read, end, keep) for end, keep in self._keepers.items()]

    def exchange(
        self, request: bytes, receive: Receiver, on_tick: TimeCheck, read_size: int = MAX_REPLY
    ) -> None:
        whole = False

        def owes_an_answer() -> bool:
            return not whole and self._inbox.empty()

        self._outbox.put(request)
        while not whole:
            began = time.monotonic()
            with suppress(Empty):
                self._unread = self._unread or self._next_chunk(self._seconds_to_tick())
                chunk, self._unread = self._unread[:read_size], self._unread[read_size:]
                whole = receive(chunk)
            self._keep_time(began, on_tick, owes_an_answer)

    def close_input(self) -> None:
        self._outbox.put(None)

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

    def _hand_over(self, channels: list[int]) -> tuple[list[int], dict[str, Any]]:
        handles = [*map(msvcrt.get_osfhandle, channels)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        return handles, {
            "startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
            "creationflags": subprocess.CREATE_NO_WINDOW,  # so Ctrl-C reaches the harness alone
        }

    def _terminate(self) -> None:
        self._job.terminate()

    def _drain(self) -> None:
        if self._process.poll() is not None:
            for thread in self._readers:
                thread.join(_SECONDS_TO_DRAIN)

    def _next_chunk(self, seconds: float) -> bytes:
        if self._hung_up or not (chunk := self._inbox.get(timeout=seconds)):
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
