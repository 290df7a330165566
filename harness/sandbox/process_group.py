"""A build tool and all the processes that it starts, which are watched and ended together."""

import marshal
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any

import psutil

from .child import boot_command
from .process import SandboxError

_SECONDS_TO_DIE = 5


class ProcessGroup:
    """Starts a command in confinement. Closing the group kills whatever is left of it."""

    def __init__(
        self,
        words: list[str],
        folder: Path,
        variables: dict[str, str],
        output: IO[bytes],
        confinement: dict[str, Any],
    ) -> None:
        options: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        with ExitStack() as stack:
            if sys.platform == "win32":
                from .job_object import JobObject

                self._leader = subprocess.Popen(
                    words, cwd=folder, env=os.environ | variables, **options
                )
                stack.callback(self._leader.wait)
                stack.callback(JobObject(self._leader.pid, confinement["memory_mb"]).close)
            else:
                from .posix import watchdog

                ours, theirs = map(stack.enter_context, socket.socketpair())
                self._leader = subprocess.Popen(
                    boot_command(sys.executable, "compiler", [theirs.fileno()]),
                    cwd=os.sep,
                    env=variables,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                    **options,
                )
                theirs.close()
                # Until the leader is reaped, last of all, no other group can have its number.
                stack.callback(self._leader.wait)
                stack.callback((guard := watchdog(self._leader.pid)).communicate)
                stack.callback(guard.kill)
                stack.callback(self._kill)
                _confine(ours, (words, str(folder), confinement))
            self._closing = stack.pop_all()

    def members(self) -> list[psutil.Process]:
        found = []
        if sys.platform == "win32":
            with suppress(psutil.Error):
                found = [leader := psutil.Process(self._leader.pid), *leader.children(True)]
        else:
            for pid in psutil.pids():
                with suppress(OSError, psutil.Error):
                    if os.getpgid(pid) == self._leader.pid:
                        found.append(psutil.Process(pid))
        return found

    def has_ended(self) -> bool:
        """Whether the command itself has ended. What it started may still be running."""
        return has_ended(self._leader.pid)

    def close(self) -> int:
        """End every member, and return the command's exit status."""
        self._closing.close()
        return self._leader.returncode

    def _kill(self) -> None:
        """Kill the members, and wait until none of them can touch a file."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._leader.pid, signal.SIGKILL)
        deadline = time.monotonic() + _SECONDS_TO_DIE
        while time.monotonic() < deadline:
            if all(has_ended(member.pid) for member in self.members()):
                break
            time.sleep(0.001)


def _confine(channel: socket.socket, step: tuple[Any, ...]) -> None:
    with suppress(ConnectionError):
        channel.sendall(marshal.dumps(step))
        if channel.recv(1):
            return
    raise SandboxError("the sandbox could not be set up for a build")


def has_ended(pid: int) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(psutil.Process(pid).status() == psutil.STATUS_ZOMBIE)
    return True
