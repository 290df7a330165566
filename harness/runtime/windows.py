"""What a player's process does on Windows, which has no signals and cannot replace a program."""

import os
import sys
import threading
import time
from typing import Any, NoReturn

from .exceptions import stack_text
from .protocol import EXIT_CANNOT_RUN, stack_note

_SECONDS_BETWEEN_NOTES = 0.1


def confine(**_: Any) -> None:
    """Do nothing. The worker has already put this process in a job object that limits it."""


def keep_noting_the_stack(stack_dumps: int) -> None:
    """Start a thread that keeps sending the player's stack, as the worker cannot ask for it."""

    def note(player: int) -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_NOTES)
            os.write(stack_dumps, stack_note(stack_text(sys._current_frames().get(player))))

    threading.Thread(target=note, args=[threading.get_ident()], daemon=True).start()


def launch(words: list[str], folder: str, stdin: int, stdout: int, *, filtered: bool) -> NoReturn:
    """Run a command as a child, and end as it ends."""
    import subprocess

    try:
        program = subprocess.Popen(words, cwd=folder, stdin=stdin, stdout=stdout)
    except OSError as error:
        print(f"{words[0]} cannot be run: {error.strerror}", file=sys.stderr)
        os._exit(EXIT_CANNOT_RUN)
    os.close(stdin)
    os.close(stdout)
    os._exit(int.from_bytes(program.wait().to_bytes(4), signed=True))
