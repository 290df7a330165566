"""A confined process becomes a program in another language, and the confinement stays."""

import ctypes
import os
import signal
import sys
from typing import NoReturn

from . import seccomp, syscalls
from .libc import syscall
from .protocol import EXIT_CANNOT_RUN


def launch(words: list[str], folder: str, stdin: int, stdout: int, *, filtered: bool) -> NoReturn:
    """Run a command in place of this process. `filtered` means that seccomp is in force."""
    os.chdir(folder)
    os.dup2(stdin, 0)
    os.dup2(stdout, 1)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        if filtered:
            _execute_with_ticket(words)
        os.execv(words[0], words)
    except OSError as error:
        print(f"{words[0]} cannot be run: {error.strerror}", file=sys.stderr)
    os._exit(EXIT_CANNOT_RUN)


def _execute_with_ticket(words: list[str]) -> None:
    arguments = _c_strings(words)
    environment = _c_strings([f"{name}={value}" for name, value in os.environ.items()])
    addresses = ctypes.addressof(arguments), ctypes.addressof(environment)
    syscall(syscalls.numbers()["execve"], os.fsencode(words[0]), *addresses, *seccomp.TICKET)


def _c_strings(texts: list[str]) -> ctypes.Array[ctypes.c_char_p]:
    return (ctypes.c_char_p * (len(texts) + 1))(*map(os.fsencode, texts), None)
