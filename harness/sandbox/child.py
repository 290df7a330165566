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
from typing import Any

import psutil

from ..core.limits import MAX_OUTPUT, MAX_THREADS, TICK
from ..runtime.protocol import MAX_TRACEBACK, read_stacks
from .budget import OverLimitError, TimeCheck
from .grants import ENGINE, RUNTIME
from .process import PlayerProcess, ProcessSpec
from .runtimes import reserves_memory

_BOOT = RUNTIME / "boot.py", ENGINE, RUNTIME.parent  # the script, and the code that it mounts
ENVIRONMENT = {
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


def boot_command(python: str, module: str, files: list[int]) -> list[str]:
    """Return the command that hands these open files to a module of the runtime."""
    # Not -I, which would ignore PYTHONHASHSEED.
    return [python, "-SsPu", *map(str, (*_BOOT, module, *files))]


class ChildProcess(PlayerProcess):
    """A freshly executed Python. A subclass carries its channels, and gives it a clock."""

    def __init__(self, spec: ProcessSpec, python: str, inherited: Iterable[str]) -> None:
        """Start `python`, with only the `inherited` variables of this process's environment."""
        self.workspace = spec.workspace
        self._spec = spec
        self._output_tail = self._stacks = b""
        self._sheet = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `_release` closes it
        self._sheet.write(bytes(spec.sheet_size))
        self._next_tick = time.monotonic() + TICK
        self._waited = 0.0  # for answers, since the last tick
        self._reserves = False

        their_requests, self._requests = os.pipe()
        self._replies, their_replies = os.pipe()
        stack_dumps, their_stack_dumps = os.pipe()
        printed, their_printed = os.pipe()
        self._keepers = {printed: self._keep_printed, stack_dumps: self._keep_stacks}
        channels = [their_requests, their_replies, their_stack_dumps, self._sheet.fileno()]
        numbers, options = self._hand_over(channels)
        host = "wasm.host" if spec.in_wasm else "host"
        ours = {name: os.environ[name] for name in inherited if name in os.environ}
        self._process: subprocess.Popen[bytes] = subprocess.Popen(
            boot_command(python, host, numbers),
            stdin=subprocess.DEVNULL,
            stdout=their_printed,
            stderr=their_printed,
            cwd=os.path.abspath(os.sep),
            env=ENVIRONMENT | ours | spec.variables,
            **options,
        )
        for end in (their_requests, their_replies, their_stack_dumps, their_printed):
            os.close(end)

    def become(self, words: list[str], folder: Path) -> None:
        self._reserves = reserves_memory(words)
        super().become(words, folder)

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
    def _hand_over(self, channels: list[int]) -> tuple[list[int], dict[str, Any]]:
        """Return the numbers that the process is to know these files by, and `Popen`'s options."""

    @abstractmethod
    def _drain(self) -> None:
        """Take in what the process has printed, and any stacks that it has sent."""

    def _terminate(self) -> None:
        self._process.terminate()

    def _counts_mappings(self) -> bool:
        """Whether memory means all that is mapped. macOS and runtimes map gigabytes in reserve."""
        return psutil.WINDOWS or (psutil.LINUX and not (self._spec.in_wasm or self._reserves))

    def _seconds_to_tick(self) -> float:
        return max(0, self._next_tick - time.monotonic())

    def _keep_time(self, since: float, on_tick: TimeCheck, owes: Callable[[], bool]) -> None:
        """Note a wait for an answer. At each tick, charge the player and check its limits."""
        self._waited += (now := time.monotonic()) - since
        if now >= self._next_tick:
            waited, self._waited = min(self._waited, TICK), 0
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
