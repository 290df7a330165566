"""Turning what a player raised into a fault's cause, with a traceback of its own code."""

import os
from types import FrameType

from .protocol import OUT_OF_MEMORY, FaultCause, illegal

_OUR_FRAMES = (os.path.dirname(__file__), "<frozen importlib", "<frozen runpy", "_bj_bench_guest")

_PARTS_AT_EACH_END = 12  # of a long traceback

# Address space to give back when a player has used up the rest, so that the report can be made.
_reserve = [bytes(8 * 2**20)]


class FaultError(Exception):
    def __init__(self, cause: FaultCause) -> None:
        super().__init__(cause.message)
        self.cause = cause


class MisuseError(FaultError):
    """The player broke its interface without raising anything itself."""

    def __init__(self, code: str, message: str, **details: str) -> None:
        super().__init__(illegal(code, message, **details))


def describe(error: BaseException) -> FaultCause:
    if isinstance(error, FaultError):
        return error.cause
    # A 32-bit Python cannot even count as far as 2 GB.
    too_large = isinstance(error, OverflowError) and "index-sized" in str(error)
    out_of_memory = too_large or isinstance(error, MemoryError)
    if out_of_memory:
        _reserve.clear()

    import traceback  # slow to import, and most players never need it

    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not is_ours(frame.filename)]
    parts = [*report.format()]
    if (left_out := len(parts) - 2 * _PARTS_AT_EACH_END) > 1:  # as after an endless recursion
        parts[_PARTS_AT_EACH_END:-_PARTS_AT_EACH_END] = [f"  [{left_out:,} more calls]\n"]
    text = "".join(parts).rstrip()
    if out_of_memory:
        return OUT_OF_MEMORY._replace(traceback=text)
    name, lines = type(error).__name__, "".join(report.format_exception_only()).splitlines()
    summary = next((line for line in lines if not line.startswith(" ")), name)
    return FaultCause("exception", "raised", summary, text, {"exception": name})


def stack_text(frame: FrameType | None) -> str:
    """Format the player's part of a stack as `faulthandler` would."""
    lines = []
    while frame:
        if not is_ours(file := frame.f_code.co_filename):
            lines.append(f'  File "{file}", line {frame.f_lineno} in {frame.f_code.co_name}')
        frame = frame.f_back
    return "\n".join(["Stack (most recent call first):", *lines]) if lines else ""


def is_ours(text: str) -> bool:
    """Whether a file name, or a line of a stack dump, belongs to the runtime."""
    return any(mark in text for mark in _OUR_FRAMES)
