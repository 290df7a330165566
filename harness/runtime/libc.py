"""Raw Linux system calls."""

import ctypes
import os

_libc = ctypes.CDLL(None, use_errno=True)


def syscall(number: int, *arguments: int | bytes) -> int:
    """Make a system call. Bytes are passed by address."""
    return _call("syscall", number, *arguments)


def prctl(option: int, first: int = 0, second: int | bytes = 0) -> int:
    return _call("prctl", option, first, second, 0, 0)


def current_core() -> int:
    return _call("sched_getcpu")


def _call(function: str, *arguments: int | bytes) -> int:
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in arguments]
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
