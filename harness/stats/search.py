"""Binary search over more whole numbers than `bisect` can count in a 32-bit Python."""

from collections.abc import Callable


def first_true(holds: Callable[[int], bool], start: int, stop: int) -> int:
    """Return the first number from `start` at which a condition holds for good, or else `stop`."""
    while start < stop:
        middle = (start + stop) // 2
        start, stop = (start, middle) if holds(middle) else (middle + 1, stop)
    return start
