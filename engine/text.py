"""Wording for messages, and making other people's text safe to print."""

from collections.abc import Iterable, Sequence
from unicodedata import category

_CONTROLS = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_NOT_IN_XML = "\ufffe\uffff"
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji


def printable(text: str) -> str:
    r"""Put text on one line, with terminal escapes and other control characters spelled out.

    >>> print(printable("two\nlines"))
    two\nlines
    """
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return char in _NOT_IN_XML or (category(char) in _CONTROLS and char not in _JOINERS)


def printable_lines(text: str) -> str:
    """Spell out control characters, but keep line breaks and turn tabs into spaces."""
    return "\n".join(printable(line.expandtabs(4)) for line in text.split("\n"))


def listed(names: Iterable[str]) -> str:
    """Join one or more names, made printable: "a", "a and b", "a, b and c".

    >>> print(listed(["Ito, Ana", "Ruiz, Bo", "Cy"]))
    Ito, Ana; Ruiz, Bo and Cy
    """
    return _joined(map(printable, names), "and")


def some_of(names: Sequence[str], most: int = 5) -> str:
    """Join `most` names at most, the last of which may count the rest: "a, b and 7 more"."""
    if len(names) <= most:
        return listed(names)
    return listed([*names[: most - 1], f"{len(names) - most + 1:,} more"])


def counted(count: int, noun: str) -> str:
    """Write a count with its noun: "1 deck", "2,000 decks"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def alternatives(words: Iterable[str]) -> str:
    """Quote words and join them as a choice.

    >>> print(alternatives(["hit", "stand", "double"]))
    'hit', 'stand' or 'double'
    """
    return _joined((repr(str(word)) for word in words), "or")


def _joined(words: Iterable[str], conjunction: str) -> str:
    *others, last = words
    separator = "; " if any(", " in each for each in (*others, last)) else ", "
    return f"{separator.join(others)} {conjunction} {last}" if others else last
