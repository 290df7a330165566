"""Seccomp: the process may make the system calls on a short list, and no others.

A refused call fails with EPERM instead of killing the process, because libraries try calls that
they can do without (OpenBLAS tries `mbind`).
"""

import ctypes
import errno
import os
import struct

from . import syscalls
from .libc import prctl

_PR_GET_SECCOMP, _PR_SET_SECCOMP, _FILTER_MODE = 21, 22, 2
_THREAD = 0x10000 | 0x400  # for `clone`: one process, with one table of open files
_NAMESPACES_OR_SIBLING = 0x7E02_0000 | 0x8000  # for `clone`
_LOCAL_SOCKETS, _STREAM = 1, 1
_UNNAMED_FILE = 0x400000  # for `open`
_OWNERS_RIGHTS = 0o700
_FCNTL_LOCKS = (5, 6, 7)
_MAP_SHARED, _MAP_ANONYMOUS = 0x01, 0x20
_FCNTL_COMMANDS = (0, 1, 2, 3, 4, 1030)  # duplicate a descriptor; get and set its flags
# Ask if it is a terminal, or how much there is to read; do not block; close on exec
_IOCTL_REQUESTS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)

# A program is started by an `execve` with these numbers as its three unused arguments. That call
# wipes them from memory, so it cannot be made again. A second one, from a thread, would shed the
# signal that kills the process with its worker.
TICKET = struct.unpack("3I", os.urandom(12))

# Classic BPF: the instructions used, and where the kernel puts a call's details.
_LOAD, _AND, _SKIP, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x54, 0x05, 0x15, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16

Filter = list[bytes]


def _instruction(code: int, operand: int, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, 0, skip_if_false, operand)


def _fail_with(error: int) -> Filter:
    return [_instruction(_RETURN, 0x0005_0000 | error)]


_ALLOW = [_instruction(_RETURN, 0x7FFF_0000)]
_DENY = _fail_with(errno.EPERM)
_PRETEND = _fail_with(0)  # the call succeeds, and does nothing


def _when(field: int, equals: int, then: Filter, mask: int | None = None) -> Filter:
    """Run `then` if a 32-bit field has this value under the mask. Otherwise carry on after it."""
    masking = [] if mask is None else [_instruction(_AND, mask)]
    test = _instruction(_JUMP_IF_EQUAL, equals, skip_if_false=len(then))
    return [_instruction(_LOAD, field), *masking, test, *then]


def _argument(index: int, *, high_half: bool = False) -> int:
    return _ARGUMENTS + 8 * index + 4 * high_half


def _allow_values(index: int, *values: int) -> Filter:
    return [step for value in values for step in _when(_argument(index), value, _ALLOW)] + _DENY


def _deny_flags(index: int, flags: int) -> Filter:
    return _when(_argument(index), flags, _DENY, mask=flags) + _ALLOW


def _allow_masked(index: int, mask: int, value: int) -> Filter:
    return _when(_argument(index), value, _ALLOW, mask=mask) + _DENY


def _opening(index: int) -> Filter:
    """Refuse to truncate a file that is not opened for writing. Landlock 1 and 2 allow that."""
    flags, mask = _argument(index), os.O_TRUNC | os.O_ACCMODE
    return [
        *_when(flags, os.O_TRUNC | os.O_RDONLY, _DENY, mask=mask),
        *_when(flags, os.O_TRUNC | os.O_ACCMODE, _DENY, mask=mask),
        *_deny_flags(index, _UNNAMED_FILE),  # the scratch folder would look untouched
    ]


def _rules() -> dict[str, Filter]:
    no_new_limit = _when(_argument(2), 0, _when(_argument(2, high_half=True), 0, _ALLOW))
    locks = [step for command in _FCNTL_LOCKS for step in _when(_argument(1), command, _PRETEND)]
    return dict.fromkeys(syscalls.HARMLESS, _ALLOW) | {
        "open": _opening(1),
        "openat": _opening(2),
        # Whatever a player makes must stay open to the worker, which measures and removes it.
        "mkdir": _allow_masked(1, _OWNERS_RIGHTS, _OWNERS_RIGHTS),
        "mkdirat": _allow_masked(2, _OWNERS_RIGHTS, _OWNERS_RIGHTS),
        "umask": _allow_masked(0, _OWNERS_RIGHTS, 0),
        # A lock on a library's file could signal to another player, and its own files are private.
        **dict.fromkeys(("flock", "fsync", "fdatasync"), _PRETEND),
        # Shared anonymous memory escapes the limit on address space.
        "mmap": _deny_flags(3, _MAP_SHARED | _MAP_ANONYMOUS),
        # Threads, not processes. The flags of clone3 cannot be filtered; libc falls back to clone.
        "clone": _allow_masked(0, _THREAD, _THREAD),
        "clone3": _fail_with(errno.ENOSYS),
        # Reading its own limits, and signalling itself.
        "prlimit64": _when(_argument(0), 0, no_new_limit) + _DENY,
        "kill": _allow_values(0, os.getpid()),
        "tgkill": _allow_values(0, os.getpid()),
        "fcntl": locks + _allow_values(1, *_FCNTL_COMMANDS),
        "ioctl": _allow_values(1, *_IOCTL_REQUESTS),
    }


def _rules_for_programs() -> dict[str, Filter]:
    # Java makes such a pair before java.nio opens any file. It is a pipe, and reaches nobody else.
    as_a_pipe = _when(_argument(0), _LOCAL_SOCKETS, _allow_values(1, _STREAM)) + _DENY
    return {"execve": _with_ticket(), "socketpair": as_a_pipe}


def _rules_for_builds() -> dict[str, Filter]:
    as_a_process = _allow_masked(0, _THREAD | _NAMESPACES_OR_SIBLING, 0)
    as_a_thread = _when(_argument(0), _THREAD, _ALLOW, mask=_THREAD | _NAMESPACES_OR_SIBLING)
    return {
        **dict.fromkeys((*syscalls.FOR_BUILDS, "execve"), _ALLOW),
        **dict.fromkeys(syscalls.IGNORED_IN_BUILDS, _PRETEND),
        "clone": as_a_thread + as_a_process,
        "socketpair": _allow_values(0, _LOCAL_SOCKETS),  # used as a pipe; it cannot be connected
        "prlimit64": _allow_values(0, 0),  # a compiler enlarges its stack, up to the hard limit
    }


def _with_ticket() -> Filter:
    program = _ALLOW
    for index, number in enumerate(TICKET, start=3):
        program = _when(_argument(index), number, program)
    return program + _DENY


def is_available() -> bool:
    try:
        prctl(_PR_GET_SECCOMP)
    except OSError:
        return False
    return True


def restrict(*, to_launch: bool, to_build: bool = False) -> None:
    """Install the filter. It cannot be removed, and new threads inherit it."""
    _, architecture = syscalls.ARCHITECTURES[os.uname().machine]
    numbers = syscalls.numbers()
    # Another architecture numbers its calls differently, so none of them may pass.
    program = _when(_ARCHITECTURE, architecture, [_instruction(_SKIP, len(_DENY))]) + _DENY
    rules = _rules() | (_rules_for_programs() if to_launch else {})
    rules |= _rules_for_builds() if to_build else {}
    for name, rule in rules.items():
        if name in numbers:
            program += _when(_NUMBER, numbers[name], rule)
    program += _DENY

    code = ctypes.create_string_buffer(b"".join(program))
    prctl(_PR_SET_SECCOMP, _FILTER_MODE, struct.pack("HP", len(program), ctypes.addressof(code)))
