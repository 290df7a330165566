"""Keeping the values of environment variables, such as keys, out of all that a run writes."""

import os
import re
from collections.abc import Iterable

_SHORTEST = 6  # a shorter value is no secret, and may be an ordinary word
_LONGEST_START = 16


def redacted(text: str, variables: Iterable[str]) -> str:
    """Replace each variable's value with its name."""
    for name in variables:
        if len(value := os.environ.get(name, "").strip()) >= _SHORTEST:
            # A message that was cut short may hold only the start of the value.
            start = re.escape(value[:_LONGEST_START])
            rest = "".join(f"{re.escape(char)}?" for char in value[_LONGEST_START:])
            text = re.sub(start + rest, f"${name}", text)
    return text
