"""A player's process gives up its rights, before it imports the player."""

import os
import resource
import signal
import struct
import sys
from collections.abc import Callable
from contextlib import suppress

from . import landlock, seccomp, syscalls
from .libc import current_core, prctl, syscall

_PR_SET_PDEATHSIG, _PR_SET_NO_NEW_PRIVS = 1, 38
_CAPABILITIES_V3 = 0x20080522
_MAX_OPEN_FILES = 256
_MAX_NEW_THREADS = 4096


def confine(
    *,
    worker: int,
    memory_mb: int,
    scratch: str,
    scratch_mb: int,
    full: bool,
    readable: list[str],
    listable: list[str],
    samples: list[str],
    to_launch: bool,
    to_build: bool = False,
) -> None:
    """Apply the limits and, if `full`, Landlock and seccomp too. Raise if any of them fails.

    `samples` are files among the `readable` paths, which must still open afterwards.
    `to_launch` leaves the right to become one other program, and `to_build` to start any number.
    """
    limit_files(scratch_mb if full else None)
    if sys.platform == "linux":
        _limit(resource.RLIMIT_AS, memory_mb * 2**20)
        _die_with(worker)
        if to_build:
            _slow_a_flood_of_processes()
    if full:
        _drop_capabilities()
        prctl(_PR_SET_NO_NEW_PRIVS, 1)
        landlock.restrict(readable, listable, scratch, to_launch=to_launch)
        _expect_refusal("Landlock", lambda: os.listdir("/"))
        seccomp.restrict(to_launch=to_launch, to_build=to_build)
        _expect_refusal("seccomp", lambda: os.getsid(0))
        for file in samples:
            _expect_access(file)


def limit_files(megabytes: int | None) -> None:
    """Forbid core dumps, and limit the number of open files and the size of each."""
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_NOFILE, _MAX_OPEN_FILES)
    if megabytes is not None:
        _limit(resource.RLIMIT_FSIZE, megabytes * 2**20)


def _expect_access(file: str) -> None:
    """Raise if a granted file does not open, as happens under Landlock on some file systems."""
    try:
        os.close(os.open(file, os.O_RDONLY))
    except PermissionError:
        raise RuntimeError(
            "a file that players need cannot be read in the sandbox. Keep Python, its packages and "
            "TMPDIR on a Linux file system, not on WSL's /mnt/c or a Docker Desktop mount. "
            f"The file: {file}"
        ) from None


def _expect_refusal(layer: str, attempt: Callable[[], object]) -> None:
    """Raise if a forbidden attempt succeeds. An emulator may accept a layer and not enforce it."""
    with suppress(PermissionError):
        attempt()
        raise RuntimeError(f"{layer} was accepted, but is not enforced")


def _limit(what: int, most: int) -> None:
    _, ceiling = resource.getrlimit(what)
    if ceiling != resource.RLIM_INFINITY:
        most = min(most, ceiling)
    resource.setrlimit(what, (most, most))


def _slow_a_flood_of_processes() -> None:
    """Keep to one core, so that the harness can count the processes faster than they multiply."""
    os.sched_setaffinity(0, [current_core()])
    # The kernel's own limit counts all of a user's threads, and spares root.
    with open("/proc/loadavg") as load:
        threads_now = int(load.read().split()[3].partition("/")[2])
    _limit(resource.RLIMIT_NPROC, threads_now + _MAX_NEW_THREADS)


def _die_with(worker: int) -> None:
    prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != worker:  # it has died already
        os._exit(1)


def _drop_capabilities() -> None:
    """Leave root with no more power than any other user."""
    syscall(syscalls.numbers()["capset"], struct.pack("Ii", _CAPABILITIES_V3, 0), bytes(24))
