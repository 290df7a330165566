"""A player's process as a child of the worker: what is the same on every system."""

import os
import re
import subprocess
import tempfile
import time
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from ..core.limits import MAX_OUTPUT, MAX_THREADS, TICK
from ..runtime.protocol import MAX_TRACEBACK, read_stacks
from .budget import OverLimitError, TimeCheck
from .grants import ENGINE, RUNTIME
from .process import PlayerProcess, ProcessSpec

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
_AT_REST = (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)
_SECONDS_TO_PAUSE = 1
_STACKS_KEPT = 8 * MAX_TRACEBACK  # bytes: room for a note and a dump, in any alphabet
CHUNK = 64 * 1024


class ChildProcess(PlayerProcess):
    """A freshly executed Python. A subclass starts it, and carries its channels."""

    _process: subprocess.Popen[bytes]

    def __init__(self, spec: ProcessSpec) -> None:
        self.workspace = spec.workspace
        self._spec = spec
        self._output_tail = self._stacks = b""
        self._sheet = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `_release` closes it
        self._sheet.write(bytes(spec.sheet_size))
        self._next_tick = time.monotonic() + TICK
        self._waited = 0.0  # for answers, since the last tick

    def address_space(self) -> int:
        with suppress(psutil.Error):
            memory = psutil.Process(self._process.pid).memory_info()
            return memory.vms if self._counts_mappings() else memory.rss
        return 0

    def largest_address_space(self) -> int:
        field = b"VmPeak" if self._counts_mappings() else b"VmHWM"
        with suppress(OSError):
            status = Path(f"/proc/{self._process.pid}/status").read_bytes()
            if peak := re.search(rb"^%b:\s*(\d+) kB" % field, status, re.MULTILINE):
                return int(peak[1]) * 1024
        return self.address_space()

    def output_tail(self) -> str:
        self._drain()
        return self._output_tail.decode(errors="replace").strip()

    def interrupt(self) -> str:
        was_running = self._process.poll() is None
        self._terminate()
        self.exit_status()
        self._drain()
        note, dump = read_stacks(self._stacks)
        return (dump or (note if was_running else ""))[:MAX_TRACEBACK]

    def exit_status(self, seconds: float = 0.5) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode

    def check_holdings(self) -> None:
        if not self._spec.in_wasm:  # a guest has no threads
            self._count_threads()
        if not self.workspace.is_untouched(self._process.pid):
            with self._paused():
                self.workspace.check(self._process.pid)

    @abstractmethod
    def _drain(self) -> None:
        """Take in what the process has printed, and any stacks that it has sent."""

    def _terminate(self) -> None:
        self._process.terminate()

    def _command(self, python: str, channels: Iterable[int]) -> list[str | Path]:
        host = "wasm.host" if self._spec.in_wasm else "host"
        # Not -I, which would ignore PYTHONHASHSEED.
        start: list[str | Path] = [python, "-SsPu", RUNTIME / "boot.py", ENGINE, RUNTIME.parent]
        return [*start, host, *map(str, channels)]

    def _environment(self, inherited: Iterable[str]) -> dict[str, str]:
        ours = {name: os.environ[name] for name in inherited if name in os.environ}
        return _ENVIRONMENT | ours | self._spec.variables

    def _counts_mappings(self) -> bool:
        """Whether memory means all that is mapped. macOS and wasmtime map gigabytes in reserve."""
        return psutil.WINDOWS or (psutil.LINUX and not self._spec.in_wasm)

    def _seconds_to_tick(self) -> float:
        return max(0, self._next_tick - time.monotonic())

    def _keep_time(self, since: float, on_tick: TimeCheck, owes: Callable[[], bool]) -> None:
        """Note a wait for an answer. At each tick, charge the player and check its limits."""
        self._waited += (now := time.monotonic()) - since
        if now >= self._next_tick:
            waited, self._waited, self._next_tick = min(self._waited, TICK), 0, now + TICK
            # In this order, so that it is never charged for waiting on the worker.
            idle_share = self.clock.idle_share() * waited / TICK
            self.clock.read(idle_share if owes() else 0)
            on_tick()
            self.check_holdings()
            self._next_tick = time.monotonic() + TICK  # however long that took, the player runs

    def _keep_printed(self, chunk: bytes) -> None:
        self._spec.output.extend(chunk[: MAX_OUTPUT - len(self._spec.output)])
        self._output_tail = (self._output_tail + chunk)[-MAX_TRACEBACK:]

    def _keep_stacks(self, chunk: bytes) -> None:
        self._stacks = (self._stacks + chunk)[-_STACKS_KEPT:]

    def _release(self) -> None:
        self._sheet.close()
        with suppress(OSError):  # what is left goes with the run's other temporary files
            self.workspace.remove()

    @contextmanager
    def _paused(self) -> Iterator[None]:
        deadline, process = time.monotonic() + _SECONDS_TO_PAUSE, None
        try:
            with suppress(psutil.Error):
                if self._process.poll() is None:  # or its number may be another's by now
                    (process := psutil.Process(self._process.pid)).suspend()
                    while psutil.POSIX and time.monotonic() < deadline:
                        if process.status() in _AT_REST:
                            break
                        time.sleep(0.0002)
            yield
        finally:
            with suppress(psutil.Error):
                if process:
                    process.resume()

    def _count_threads(self) -> None:
        """Raise if there are too many threads. The kernel's limit is per user, and spares root."""
        with suppress(psutil.Error):
            if psutil.Process(self._process.pid).num_threads() > MAX_THREADS:
                message = f"started more than {MAX_THREADS} threads"
                raise OverLimitError(message, kind="memory", code="too_many_threads")
