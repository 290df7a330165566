"""A build tool and all the processes that it starts, which are watched and ended together."""

import marshal
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any

import psutil

from .child import boot_command
from .process import SandboxError

# The requests that a seccomp listener takes, and the layouts of their messages.
_RECEIVE, _SEND, _CARRY_ON = 0xC050_2100, 0xC018_2101, 1
_NOTICE_SIZE, _RESPONSE = 80, struct.Struct("8sqiI")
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
        self._listener: int | None = None  # under seccomp, a new process waits for leave from this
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
                self._confine(ours, (words, str(folder), confinement), stack)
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

    def wants_to_grow(self, seconds: float) -> bool:
        """Wait this long, or until a member asks to start a process or a thread."""
        if self._listener is None or sys.platform != "linux":
            time.sleep(seconds)
            return False
        (waiting := select.poll()).register(self._listener, select.POLLIN)
        return any(event & select.POLLIN for _, event in waiting.poll(seconds * 1000))

    def let_it_grow(self) -> None:
        assert self._listener is not None and sys.platform == "linux"
        import fcntl

        with suppress(FileNotFoundError):  # a signal has interrupted the member that asked
            notice = fcntl.ioctl(self._listener, _RECEIVE, bytes(_NOTICE_SIZE))
            fcntl.ioctl(self._listener, _SEND, _RESPONSE.pack(notice[:8], 0, 0, _CARRY_ON))

    def close(self) -> int:
        """End every member, and return the command's exit status."""
        self._closing.close()
        return self._leader.returncode

    def _confine(self, channel: socket.socket, step: tuple[Any, ...], stack: ExitStack) -> None:
        with suppress(ConnectionError):
            channel.sendall(marshal.dumps(step))
            reply, files, *_ = socket.recv_fds(channel, 1, 1)
            for self._listener in files:
                stack.callback(os.close, self._listener)
            with channel.makefile("rb") as rest:
                if (reply + rest.read()).endswith(b"confined"):
                    return
        raise SandboxError("the sandbox could not be set up for a build")

    def _kill(self) -> None:
        """Kill the members, and wait until none of them can touch a file."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._leader.pid, signal.SIGKILL)
        deadline = time.monotonic() + _SECONDS_TO_DIE
        while time.monotonic() < deadline:
            if all(has_ended(member.pid) for member in self.members()):
                break
            time.sleep(0.001)


def has_ended(pid: int) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(psutil.Process(pid).status() == psutil.STATUS_ZOMBIE)
    return True
