"""Landlock: the process may read the paths it is granted, and write in its scratch folder."""

import os
import stat
import struct

from .libc import syscall

# These numbers are the same on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 0, 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_MOVE, _TRUNCATE = 1 << 13, 1 << 14

# Plain files and folders only: no links, pipes or devices, and nothing there can be executed.
_IN_SCRATCH = _READ_FILE | _READ_DIR | _WRITE_FILE | _TRUNCATE | _MOVE
_IN_SCRATCH |= _MAKE_FILE | _MAKE_DIR | _REMOVE_FILE | _REMOVE_DIR

# How many kinds of file access each version can deny. Versions from 5 on know at least 16.
_FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}


def abi_version() -> int:
    """Return the kernel's Landlock version, or 0 if it has none."""
    try:
        return syscall(_CREATE_RULESET, 0, 0, _ASK_VERSION)
    except OSError:
        return 0


def restrict(readable: list[str], listable: list[str], scratch: str, *, to_launch: bool) -> None:
    """Allow reading beneath `readable`, listing beneath `listable`, writing beneath `scratch`."""
    abi = abi_version()
    files = (1 << _FILE_RIGHTS.get(abi, 16)) - 1
    tcp = 0b11 if abi >= 4 else 0  # binding and connecting
    scopes = 0b11 if abi >= 6 else 0  # abstract sockets, and signals to other processes
    denied = struct.pack("QQQ", files, tcp, scopes)
    ruleset = syscall(_CREATE_RULESET, denied, len(denied), 0)

    for path in readable:
        _grant(ruleset, path, _READ_FILE | _READ_DIR | (_EXECUTE if to_launch else 0))
    for path in listable:
        _grant(ruleset, path, _READ_DIR)
    _grant(ruleset, scratch, _IN_SCRATCH & files)
    _grant(ruleset, os.devnull, _READ_FILE | _WRITE_FILE)
    syscall(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _grant(ruleset: int, path: str, rights: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH)
    except (FileNotFoundError, PermissionError):
        return
    if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
        rights &= ~_READ_DIR
    syscall(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    os.close(descriptor)
