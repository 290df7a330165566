"""The layout with a row for each cell, under headings such as "total,soft,dealer,action"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bj_bench.engine.errors import quoted

from .columns import flag_of, hand_in, letters
from .labels import UP_VALUES, up_value
from .rows import ChartError, ChartRow
from .sheet import WrittenCell
from .words import is_move

_UP = re.compile(r"dealer|croupier|house|bank|upcard|showing|^up|up$|^vs$")
_MOVE = re.compile(r"action|move|decision|play$|policy|strategy|choice|advice|recommend|best|^hit$")
_HAND = re.compile(r"player|hand|total|sum|score|value|card|kind|type|category|table|soft|pair")


class RecordColumns(NamedTuple):
    hand: dict[int, str]  # the name of each column that describes the hand
    up: int
    move: int


def record_columns(heading: ChartRow, first: ChartRow) -> RecordColumns | None:
    """Find what each column holds, or return None if the chart has some other layout."""
    names = dict(enumerate(map(letters, heading.cells)))
    ups = [at for at in names if _UP.search(names[at]) and _up_values(first.at(at))]
    moves = [at for at in names if _MOVE.search(names[at]) and is_move(first.at(at))]
    hand = {
        at: name
        for at, name in names.items()
        if at not in ups + moves and (_HAND.search(name) or flag_of(name))
    }
    return RecordColumns(hand, ups[0], moves[0]) if hand and ups and moves else None


def record_cells(columns: RecordColumns, rows: list[ChartRow]) -> Iterator[WrittenCell]:
    for row in rows:
        up, word = row.at(columns.up), row.at(columns.move)
        if not word or (_UP.search(letters(up)) and not is_move(word)):  # a title or a heading
            continue
        if not (ups := _up_values(up)):
            raise ChartError(f"unknown up card {quoted(up)} (try 2 to 10, or A)", row.line)
        label, kind = hand_in([(name, row.at(at)) for at, name in columns.hand.items()])
        for value in ups:
            yield WrittenCell(row.line, label, kind or "hard", value, word)


def _up_values(label: str) -> range:
    """Read one up card, a range such as "7-A", or a word for all up cards."""
    if label in ("*", "any", "all"):
        return UP_VALUES
    if one := up_value(label):
        return range(one, one + 1)
    low, high = (up_value(card.strip()) for card in label.partition("-")[::2])
    return range(low, high + 1) if low and high else range(0)
