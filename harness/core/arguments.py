"""What the public functions' arguments share."""

import logging
from collections.abc import Callable, Iterable

from bj_bench.engine import InputError
from bj_bench.engine.typecheck import type_checked

__all__ = ["type_checked"]

Progress = Callable[[int, int], None]  # takes the games played so far, and the number in all


def check_range(what: str, value: int, most: int) -> None:
    if not isinstance(value, int) or not 1 <= value <= most:
        raise InputError(f"{what} must be a whole number from 1 to {most:,}, not {value!r}")


def warn(warnings: Iterable[str]) -> None:
    """Log what is doubtful about the input, but does not stop a command."""
    for warning in warnings:
        logging.getLogger(__name__).warning("%s", warning)
