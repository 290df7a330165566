"""A player's process on Linux or macOS: a freshly executed Python, behind pipes."""

import errno
import fcntl
import os
import re
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from ..core.limits import MAX_OUTPUT, MAX_THREADS
from ..runtime.protocol import MAX_REPLY, MAX_TRACEBACK
from .budget import TICK, OverLimitError, TimeCheck
from .clock import Clock
from .grants import ENGINE, RUNTIME
from .process import ChannelError, PlayerProcess
from .workspace import Workspace

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # sets iterate in the same order in every run
    "PYTHONUTF8": "1",
    "USER": "player",  # libraries name their caches after it, and /etc/passwd is out of reach
    "OPENSSL_CONF": os.devnull,  # Node.js will not start if it cannot read the system's
    # Each thread and arena reserves address space, which is what the memory limit counts.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "GOMAXPROCS": "1",
    "MALLOC_ARENA_MAX": "1",
    # Keep a turn's memory for the next, where glibc would hand it back and fault it in again.
    "MALLOC_MMAP_THRESHOLD_": str(4 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(8 * 2**20),
}
_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")  # some installations do not work without
_AT_REST = (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)
_SECONDS_TO_PAUSE = 1
_CHUNK = 64 * 1024
_OUTPUT_TAIL = MAX_TRACEBACK  # bytes


class PosixProcess(PlayerProcess):
    def __init__(
        self, sheet_size: int, output: bytearray, workspace: Workspace, variables: dict[str, str]
    ) -> None:
        """Start the process. What it prints is added to `output`, up to `MAX_OUTPUT`."""
        self.workspace = workspace
        self._output = output
        self._output_tail = b""
        self._sheet = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `close` closes it
        self._sheet_size = sheet_size
        self._sheet.write(bytes(sheet_size))
        their_requests, self._requests = os.pipe()
        self._replies, their_replies = os.pipe()
        self._stack_dumps, their_stack_dumps = os.pipe()
        self._printed, their_printed = os.pipe()

        passed = their_requests, their_replies, their_stack_dumps, self._sheet.fileno()
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self._process = subprocess.Popen(
            # Not -I, which would ignore PYTHONHASHSEED.
            [
                sys.executable,
                "-SsPu",
                RUNTIME / "boot.py",
                ENGINE,
                RUNTIME.parent,
                *map(str, passed),
            ],
            stdin=subprocess.DEVNULL,
            stdout=their_printed,
            stderr=their_printed,
            pass_fds=passed,
            cwd="/",
            env=_ENVIRONMENT | inherited | variables,
            start_new_session=True,
        )
        for end in (their_requests, their_replies, their_stack_dumps, their_printed):
            os.close(end)
        for end in (self._requests, self._stack_dumps, self._printed):
            os.set_blocking(end, False)

        with suppress(AttributeError, OSError):  # Linux lets a whole turn fit in the pipe
            fcntl.fcntl(self._requests, fcntl.F_SETPIPE_SZ, 2**20)

        self._poll = select.poll()
        self._poll.register(self._replies, select.POLLIN)
        self._poll.register(self._printed, select.POLLIN)
        self.clock = Clock(self._process.pid)
        self._next_tick = time.monotonic() + TICK

    def exchange(
        self,
        request: bytes,
        receive: Callable[[bytes], bool],
        on_tick: TimeCheck,
        read_size: int = MAX_REPLY,
    ) -> None:
        unsent, whole = memoryview(request), False
        self._poll.register(self._requests, select.POLLOUT)
        while not whole:
            for end, _ in self._poll.poll(max(0, self._next_tick - time.monotonic()) * 1000):
                if end == self._requests:
                    unsent = self._send(unsent)
                elif end == self._replies:
                    whole = receive(self._receive(read_size))
                elif not self._keep_printed():
                    self._poll.unregister(end)
            if (now := time.monotonic()) >= self._next_tick:
                self._next_tick = now + TICK
                # In this order, so that it is never charged for waiting on the worker.
                idle_share = self.clock.idle_share()
                self.clock.read(0 if whole or self._poll.poll(0) else idle_share)
                on_tick()
                self.check_holdings()
        if unsent:
            raise ChannelError

    def close_input(self) -> None:
        with open(os.devnull, "wb") as nothing:
            os.dup2(nothing.fileno(), self._requests, inheritable=False)

    def address_space(self) -> int:
        with suppress(psutil.Error):
            return psutil.Process(self._process.pid).memory_info().vms
        return 0

    def largest_address_space(self) -> int:
        with suppress(OSError):
            status = Path(f"/proc/{self._process.pid}/status").read_bytes()
            if peak := re.search(rb"^VmPeak:\s*(\d+) kB", status, re.MULTILINE):
                return int(peak[1]) * 1024
        return self.address_space()

    def output_tail(self) -> str:
        with suppress(BlockingIOError):
            self._keep_printed()
        return self._output_tail.decode(errors="replace").strip()

    def prepare_sheet(self, size: int, logs: bytes) -> None:
        os.pwrite(self._sheet.fileno(), bytes(size), 0)
        # The logs follow the sheet in its file: they would take far longer through the pipe.
        if os.pwrite(self._sheet.fileno(), logs, self._sheet_size) < len(logs):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), tempfile.gettempdir())

    def read_sheet(self, size: int) -> bytes:
        return os.pread(self._sheet.fileno(), size, 0).ljust(size, b"\0")

    def interrupt(self) -> str:
        self._process.terminate()
        self.exit_status()
        try:
            return os.read(self._stack_dumps, MAX_TRACEBACK).decode(errors="replace")
        except BlockingIOError:
            return ""

    def exit_status(self, seconds: float = 0.5) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self.output_tail()
        for end in (self._requests, self._replies, self._stack_dumps, self._printed):
            os.close(end)
        self._sheet.close()
        with suppress(OSError):  # what is left goes with the run's other temporary files
            self.workspace.remove()

    def check_holdings(self) -> None:
        self._count_threads()
        if not self.workspace.is_untouched():
            with self._paused():
                self.workspace.check(self._process.pid)

    @contextmanager
    def _paused(self) -> Iterator[None]:
        self._process.send_signal(signal.SIGSTOP)
        try:
            deadline = time.monotonic() + _SECONDS_TO_PAUSE
            with suppress(psutil.Error):
                process = psutil.Process(self._process.pid)
                while process.status() not in _AT_REST and time.monotonic() < deadline:
                    time.sleep(0.0002)
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def _count_threads(self) -> None:
        """The kernel's own limit is for a whole user, and not for root at all."""
        with suppress(psutil.Error):
            if psutil.Process(self._process.pid).num_threads() > MAX_THREADS:
                raise OverLimitError(f"started more than {MAX_THREADS} threads", kind="memory")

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

    def _keep_printed(self) -> bool:
        """Drain what the player has printed. Return whether more can come."""
        chunk = os.read(self._printed, _CHUNK)
        self._output += chunk[: MAX_OUTPUT - len(self._output)]
        self._output_tail = (self._output_tail + chunk)[-_OUTPUT_TAIL:]
        return bool(chunk)
