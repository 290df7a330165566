"""Turning what a player raised into a fault's cause, with a traceback of its own code."""

import os

from .protocol import FaultCause

_OUR_FRAMES = (os.path.dirname(__file__), "<frozen importlib")

# Address space to give back when a player has used up the rest, so that the report can be made.
_reserve = [bytes(8 * 2**20)]


class MisuseError(Exception):
    """The player broke its interface without raising anything itself."""


def describe(error: BaseException) -> FaultCause:
    if isinstance(error, MisuseError):
        return FaultCause("illegal", str(error))
    out_of_memory = isinstance(error, MemoryError)
    if out_of_memory:
        _reserve.clear()

    import traceback  # slow to import, and most players never need it

    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not is_ours(frame.filename)]
    text = "".join(report.format()).rstrip()
    if out_of_memory:
        return FaultCause("memory", "ran out of memory", text)
    lines = "".join(report.format_exception_only()).splitlines()
    summary = next((line for line in lines if not line.startswith(" ")), type(error).__name__)
    return FaultCause("exception", summary, text)


def is_ours(text: str) -> bool:
    """Whether a file name, or a line of a stack dump, belongs to the runtime."""
    return any(mark in text for mark in _OUR_FRAMES)
