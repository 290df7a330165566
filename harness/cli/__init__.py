"""The `bj-bench` command. Little is imported here, so that Ctrl-C is handled from the start."""

import atexit
import gc
import os
import signal
import sys

_INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # more would only spin at start-up
    gc.set_threshold(200_000)  # at the default, imports set off many collections that free nothing
    atexit.register(gc.freeze)  # nor need the last collections look at all that was imported
    interruptions = _handle_signals()
    try:
        from .app import app

        app(prog_name="bj-bench")
    except (KeyboardInterrupt, Exception):
        # A library that is interrupted while it is imported may raise any error at all.
        if not interruptions:
            raise
        sys.exit(_INTERRUPTED)


def _handle_signals() -> list[int]:
    """Make signals end the program cleanly, and return a list that notes each Ctrl-C."""
    interruptions: list[int] = []

    def end(number: int, _: object) -> None:
        if number != signal.SIGINT:
            sys.exit(128 + number)
        interruptions.append(number)
        raise KeyboardInterrupt

    def end_if_lost(event: "sys.UnraisableHookArgs") -> None:
        if event.exc_type is KeyboardInterrupt:
            os._exit(_INTERRUPTED)
        sys.__unraisablehook__(event)

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, end)
    sys.unraisablehook = end_if_lost
    return interruptions
