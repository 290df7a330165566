"""How a system's file spells numbers, cards, cells and indices."""

import re
from typing import Any

from bj_bench.engine import Action, InputError
from bj_bench.engine.errors import quoted

from ..chart_cells import ACE, TOTALS, CellKey
from ..charts.labels import FACE, read_hands, up_value

MOST = 1000  # no count, index or number of units is larger
MOST_TAG = 20

_DASHES = str.maketrans("\u2212\u2013\u2014", "---")  # as a book or a web page prints them
_NUMBER = re.compile(r"[-+]? ?(\d{1,9}(\.\d{0,9})?|\.\d{1,9})", re.ASCII)
_HALF = re.compile(r" ?(?:\u00bd|(?<!\d)1/2)$")
_CELL = re.compile(r"(.+?) ?(?:vs?\.?|versus|against) ?(\w+)")
_INDEX = re.compile(r"(\w+) from (.+)")


def plain(value: Any) -> str:
    """Put a YAML value in small letters, with single spaces and plain dashes."""
    return " ".join(str("" if value is None else value).lower().translate(_DASHES).split())


def whole_number(value: Any, what: str, lowest: int = -MOST) -> int:
    number = _number(value)
    if number is None or not number.is_integer() or not lowest <= number <= MOST:
        wanted = f"a whole number from {lowest:,} to {MOST:,}"
        raise InputError(f"{what} must be {wanted}, not {quoted(plain(value))}")
    return int(number)


def whole_or_half(value: Any, what: str, most: int) -> float:
    number = _number(value)
    if number is None or not (2 * number).is_integer() or abs(number) > most:
        wanted = f"a whole number or a half, such as -1 or 0.5, from {-most:,} to {most:,}"
        raise InputError(f"{what} must be {wanted}, not {quoted(plain(value))}")
    return number


def card_values(label: str) -> list[int]:
    """Read the cards of a tag, such as "7", "2-6", "10-A" or "10, J, Q, K"."""
    values: list[int] = []
    for part in re.split("[,/]", plain(label)):
        first, dash, last = part.partition("-")
        low, high = _card(first), _card(last if dash else first)
        if low == ACE != high and high:  # as in "A-5"
            values.append(ACE)
            low = 2
        if not (low and high and low <= high):
            advice = "write a card, such as 7, 10 or A, or a rising range, such as 2-6"
            raise InputError(f"{quoted(label)} names no cards; {advice}")
        values += range(low, high + 1)
    return values


def cells_named(label: str) -> list[CellKey]:
    """Read the cells of an index, such as "hard 16 v 10" or "pair 10 v 6"."""
    found = _CELL.fullmatch(plain(label)[:100])
    if found and (up := _card(found[2])) and (hands := read_hands(found[1])[1]):
        cells = [
            ("pair" if kind == "paired" else kind, number, up)
            for kind, number in hands
            if number in TOTALS.get(kind, range(2, ACE + 1))
        ]
        if cells:
            return cells
    advice = "write it as 'hard 16 v 10', 'soft 18 v A' or 'pair 8 v 6'"
    raise InputError(f"{quoted(label)} is not a hand with a decision, and an up card; {advice}")


def indexed_actions(value: Any) -> list[tuple[str, int]]:
    """Read an index, such as "stand from 0", or several in a list or with commas between them."""
    actions = []
    for part in value if value and isinstance(value, list) else plain(value).split(","):
        found = _INDEX.fullmatch(plain(part))
        if not found or found[1].upper() not in Action.__members__:
            advice = (
                "write hit, stand, double, split or surrender, and the count from which upward it "
                "applies, as in 'stand from -1', which hits below -1"
            )
            raise InputError(f"{quoted(plain(part))} is not an index; {advice}")
        actions.append((found[1], whole_number(found[2], "an index")))
    return actions


def _card(word: str) -> int | None:
    value = up_value(word.strip()) if word.strip().isalnum() else None
    return 10 if value == FACE else value


def _number(value: Any) -> float | None:
    text = _HALF.sub(".5", plain(value))
    return float(text.replace(" ", "")) if _NUMBER.fullmatch(text) else None
