"""Keeping other people's text harmless."""


def printable(text: str) -> str:
    r"""`text` on one line, with terminal escapes and other control characters spelled out.

    >>> print(printable("two\nlines"))
    two\nlines
    """
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def printable_lines(text: str) -> str:
    """As `printable`, but line breaks stay and tabs become spaces."""
    return "\n".join(printable(line.expandtabs(4)) for line in text.split("\n"))


def counted(count: int, noun: str) -> str:
    """A count with its noun: "1 deck", "2,000 decks"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
