"""One step of a build: the process confines itself, and becomes a compiler or a build tool."""

import marshal
import os

from .confine import confine
from .launch import launch


def main(channel: int) -> None:
    """Read the step from a socket, and write to it once confined."""
    with open(channel, "rb") as request:
        words, folder, confinement = marshal.load(request)
        confine(**confinement)
        os.write(channel, b"1")
    launch(words, folder, stdin=0, stdout=1, filtered=False)
