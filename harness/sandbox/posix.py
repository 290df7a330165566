"""A player's process on Linux or macOS."""

import errno
import fcntl
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..runtime.protocol import MAX_REPLY
from .budget import TimeCheck
from .child import CHUNK, ChildProcess
from .clock import Clock
from .process import ChannelError, ProcessSpec, Receiver

_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")  # some installations do not work without
# The watchdog waits for its input to close, which happens however the worker ends.
_WATCHDOG = 'read -r nothing; kill -s KILL -- "-$1"'


class PosixProcess(ChildProcess):
    def __init__(self, spec: ProcessSpec) -> None:
        super().__init__(spec, sys.executable, _INHERITED)
        for end in (self._requests, *self._keepers):
            os.set_blocking(end, False)
        self._watchdog = None if spec.dies_with_worker else watchdog(self._process.pid)

        with suppress(AttributeError, OSError):  # Linux lets a whole turn fit in the pipe
            fcntl.fcntl(self._requests, fcntl.F_SETPIPE_SZ, 2**20)

        self._poll = select.poll()
        for end in (self._replies, *self._keepers):
            self._poll.register(end, select.POLLIN)
        self.clock = Clock(self._process.pid)

    def exchange(
        self, request: bytes, receive: Receiver, on_tick: TimeCheck, read_size: int = MAX_REPLY
    ) -> None:
        unsent, whole = memoryview(request), False

        def owes_an_answer() -> bool:
            return not whole and not self._poll.poll(0)

        self._poll.register(self._requests, select.POLLOUT)
        while not whole:
            began = time.monotonic()
            for end, _ in self._poll.poll(self._seconds_to_tick() * 1000):
                if end == self._requests:
                    unsent = self._send(unsent)
                elif end == self._replies:
                    whole = receive(self._receive(read_size))
                elif chunk := os.read(end, CHUNK):
                    self._keepers[end](chunk)
                else:
                    self._poll.unregister(end)
            self._keep_time(began, on_tick, owes_an_answer)
        if unsent:
            raise ChannelError

    def close_input(self) -> None:
        with open(os.devnull, "wb") as nothing:
            os.dup2(nothing.fileno(), self._requests, inheritable=False)

    def prepare_sheet(self, size: int, columns: Iterable[bytes]) -> None:
        os.pwrite(self._sheet.fileno(), bytes(size), 0)
        end = self._spec.sheet_size
        for column in columns:
            if os.pwrite(self._sheet.fileno(), column, end) < len(column):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), tempfile.gettempdir())
            end += len(column)

    def read_sheet(self, size: int) -> bytes:
        return os.pread(self._sheet.fileno(), size, 0).ljust(size, b"\0")

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        if self._watchdog:
            self._watchdog.kill()
            self._watchdog.communicate()
        self._process.wait()
        self._drain()
        for end in (self._requests, self._replies, *self._keepers):
            os.close(end)
        self._release()

    def _hand_over(self, channels: list[int]) -> tuple[list[int], dict[str, Any]]:
        return channels, {"pass_fds": channels, "start_new_session": True}

    def _drain(self) -> None:
        for end, keep in self._keepers.items():
            with suppress(BlockingIOError):
                keep(os.read(end, CHUNK))

    def _send(self, unsent: memoryview) -> memoryview:
        try:
            unsent = unsent[os.write(self._requests, unsent) :]
        except BrokenPipeError:  # the answers that it gave before it went still count
            self._poll.unregister(self._requests)
            return unsent
        if not unsent:
            self._poll.unregister(self._requests)
        return unsent

    def _receive(self, size: int) -> bytes:
        if chunk := os.read(self._replies, size):
            return chunk
        raise ChannelError


def watchdog(group: int) -> subprocess.Popen[bytes]:
    """Start a process that kills this process group once the worker has gone."""
    return subprocess.Popen(
        ["/bin/sh", "-c", _WATCHDOG, "watchdog", str(group)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
