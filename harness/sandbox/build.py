"""Running the steps of one build, in a copy of the entry and within the limits of a build."""

import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Self

import psutil

from ..core.limits import MAX_OUTPUT, MAX_THREADS, TICK, Limits
from . import grants
from .budget import OverLimitError
from .child import ENVIRONMENT
from .clock import Clock
from .native import KernelSandbox
from .process import SandboxError
from .process_group import ProcessGroup
from .registry import sandbox_named
from .runtimes import with_memory_options
from .workspace import Workspace

_LEAST_SHARE = 1 / 10  # of the time on the wall; a process may come and go between two checks
_SECONDS_TO_PAUSE = 1


class BuildLimits(NamedTuple):
    seconds: float = Limits.build_seconds
    processes: int = 64
    memory_mb: int = 2048  # in use by all of them; each may reserve twice that
    disk_mb: int = 512


@dataclass(frozen=True)
class BuildSandbox:
    """How every build of a run is confined."""

    tools: tuple[Path, ...]
    limits: BuildLimits
    granted: grants.Grants | None = None  # with None, a build has the user's own rights
    cancelled: Event = field(default_factory=Event)

    @classmethod
    def named(
        cls, name: str, secrets: Iterable[Path], tools: tuple[Path, ...], limits: BuildLimits
    ) -> Self:
        """Confine builds as `--sandbox` asks, or raise `SandboxError` if that cannot be done."""
        kind = sandbox_named(name)
        if not kind.hides_files:
            return cls(tools, limits)
        if reason := kind.missing() if issubclass(kind, KernelSandbox) else f"--sandbox is {name}":
            raise SandboxError(
                f"source code needs the kernel's sandbox, and {reason}; use --sandbox full on a "
                "recent Linux, or --sandbox process if you trust the code"
            )
        hidden = grants.hidden_paths(secrets)
        granted = grants.for_compilers({*tools}, hidden, also=grants.for_modules(hidden))
        return cls(tools, limits, granted)


class Step(NamedTuple):
    status: int
    output: str  # the beginning of what it printed


class Build:
    """One entry's build. Its steps share a workspace, and the time that is allowed."""

    def __init__(self, files: Path, sandbox: BuildSandbox) -> None:
        self.workspace = Workspace(files, sandbox.limits.disk_mb, links=False)
        self._sandbox, self._limits = sandbox, sandbox.limits
        self._seconds = 0.0

    def run(self, words: list[str], folder: Path) -> Step:
        """Run a command. When this returns, or raises `OverLimitError`, all that it began is over.

        Raises:
            SandboxError: The command could not be confined, and was not run.
        """
        words = with_memory_options(words, Limits(memory_mb=self._limits.memory_mb // 2))
        with tempfile.TemporaryFile(dir=self.workspace.root) as output:

            def printed() -> str:
                output.seek(0)
                return output.read(MAX_OUTPUT).decode(errors="replace").strip()

            try:
                group = ProcessGroup(words, folder, self._variables(), output, self._confinement())
            except SandboxError as error:
                raise SandboxError(f"{error}: {''.join(printed().splitlines()[-1:])}") from None
            with closing(group):
                self._watch(group)
            self._check_files([])
            return Step(group.close(), printed())

    def close(self) -> None:
        self.workspace.remove()

    def _variables(self) -> dict[str, str]:
        folders = [*(str(tool.parent) for tool in self._sandbox.tools), os.defpath]
        ours = {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
        path = os.environ["PATH"] if psutil.WINDOWS else os.pathsep.join(dict.fromkeys(folders))
        return ENVIRONMENT | ours | self.workspace.variables() | {"PATH": path, "LC_ALL": "C.UTF-8"}

    def _confinement(self) -> dict[str, Any]:
        granted = self._sandbox.granted or grants.Grants()
        return {
            "worker": os.getpid(),
            "memory_mb": 2 * self._limits.memory_mb,
            "scratch": str(self.workspace.root),
            "scratch_mb": self._limits.disk_mb,
            "full": self._sandbox.granted is not None,
            "readable": granted.readable,
            "listable": granted.listable,
            "samples": granted.samples,
            "to_launch": True,
            "to_build": True,
        }

    def _watch(self, group: ProcessGroup) -> None:
        clocks: dict[psutil.Process, Clock] = {}
        last_check = next_check = time.monotonic()
        while not (group.has_ended() or self._sandbox.cancelled.is_set()):
            time.sleep(TICK / 5)
            if (now := time.monotonic()) >= next_check:
                self._count(members := group.members())
                self._charge(members, clocks, now - last_check)
                self._check_files(members)
                last_check, next_check = now, time.monotonic() + TICK

    def _count(self, members: list[psutil.Process]) -> None:
        if len(members) > self._limits.processes:
            raise OverLimitError(f"started more than {self._limits.processes} processes at once")
        threads = memory = 0
        for member in members:
            with suppress(psutil.Error):
                threads += member.num_threads()
                memory += _resident_bytes(member)
        if threads > MAX_THREADS:
            raise OverLimitError(f"started more than {MAX_THREADS} threads")
        if memory > self._limits.memory_mb * 2**20:
            raise OverLimitError(f"used more than {self._limits.memory_mb:,} MB of memory")

    def _charge(
        self, members: list[psutil.Process], clocks: dict[psutil.Process, Clock], elapsed: float
    ) -> None:
        """Charge CPU time, or time asleep, as for a player. Waiting for a core costs little."""
        used, idle = 0.0, 1.0
        for member in members:
            with suppress(psutil.Error):
                clock = clocks[member] = clocks.get(member) or Clock(member.pid)
                before = clock.seconds
                clock.read()
                used, idle = used + clock.seconds - before, min(idle, clock.idle_share())
        self._seconds += max(used, elapsed * max(idle, _LEAST_SHARE))
        if self._seconds > self._limits.seconds:
            raise OverLimitError(
                f"took more than {self._limits.seconds:g} s (limits.build_seconds)"
            )

    def _check_files(self, members: list[psutil.Process]) -> None:
        pids = [member.pid for member in members]
        with suppress(OverLimitError):  # a file that goes while they are counted raises this too
            return self.workspace.check(*pids)
        try:
            with _paused(members):
                self.workspace.check(*pids)
        except OverLimitError as error:
            if error.cause.code != "scratch":
                raise
            raise OverLimitError(f"wrote more than {self._limits.disk_mb} MB") from None


def _resident_bytes(process: psutil.Process) -> int:
    """Once a process's first thread has ended, Linux shows its memory only through the others."""
    if (size := process.memory_info().rss) or not psutil.LINUX:
        return size
    return max((psutil.Process(each.id).memory_info().rss for each in process.threads()), default=0)


@contextmanager
def _paused(members: list[psutil.Process]) -> Iterator[None]:
    deadline = time.monotonic() + _SECONDS_TO_PAUSE
    try:
        for member in members:
            with suppress(psutil.Error):
                member.suspend()
                while member.status() == psutil.STATUS_RUNNING and time.monotonic() < deadline:
                    time.sleep(0.0002)
        yield
    finally:
        for member in members:
            with suppress(psutil.Error):
                member.resume()
