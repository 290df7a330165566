"""One step of a build: the process confines itself, and becomes a compiler or a build tool."""

import marshal
import os
import socket

from . import seccomp
from .confine import confine, forgo_new_privileges
from .launch import launch


def main(channel: int) -> None:
    """Read the step from a socket. Send back any seccomp listener, and then word of success."""
    with socket.socket(fileno=channel) as harness, harness.makefile("rb") as request:
        words, folder, confinement = marshal.load(request)
        if confinement["full"]:
            forgo_new_privileges()
            listener = seccomp.hold_new_processes()
            socket.send_fds(harness, [b"L"], [listener])
            os.close(listener)
        confine(**confinement)
        os.write(channel, b"confined")
    launch(words, folder, stdin=0, stdout=1, filtered=False)
