"""The layout with a row for each cell, under headings such as "total,soft,dealer,action"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bj_bench.engine.errors import quoted

from ..chart_cells import ACE
from .columns import ABSENT, COUNTERS, FALSE, TRUE, flag_of, hand_in, letters
from .labels import UP_VALUES, Holding, read_hands, up_value
from .rows import ChartError, ChartRow
from .sheet import WrittenCell
from .unused import Unused
from .words import is_move, preferences

_UP = re.compile(r"dealer|croupier|house|bank|upcard|showing|^up|up$|^vs$")
_MOVE = re.compile(r"action|move|decision|play$|policy|strategy|choice|advice|recommend|best|^hit$")
_HAND = re.compile(r"player|hand|total|sum|score|value|card|kind|type|category|table|soft|pair")
_SPLITS = re.compile(
    r"(?:should|do|pairs?)?splits?(?:if|when)?a?(?:pairs?|paired|possible|allowed)?"
)
_YES = {*TRUE, "p", "sp", "split", "x"}


class RecordColumns(NamedTuple):
    hand: dict[int, str]  # the name of each column that describes the hand
    up: int
    move: int
    splits: list[int]  # any column that says whether to split the hand, if it is a pair
    others: dict[int, str]  # the name of each column that is not used


def record_columns(heading: ChartRow, rows: Sequence[ChartRow]) -> RecordColumns | None:
    """Find what each column holds, or return None if the chart has some other layout."""
    names = dict(enumerate(map(letters, heading.cells)))
    ups = [at for at in names if _UP.search(names[at]) and rows and _up_values(rows[0].at(at))]
    moves = [at for at in names if _MOVE.search(names[at]) and rows and is_move(rows[0].at(at))]
    if not (ups and moves):
        return None
    splits = [
        at
        for at in names
        if _SPLITS.fullmatch(names[at])
        and {row.at(at) for row in rows} <= {*_YES, *FALSE, *ABSENT, heading.at(at)}
    ][:1]
    hand = {
        at: heading.at(at)
        for at, name in names.items()
        if at not in ups + moves + splits and (_HAND.search(name) or flag_of(name))
    }
    used = {*hand, ups[0], moves[0], *splits, *([0] if names[0] in COUNTERS else [])}
    others = {at: name for at, name in enumerate(heading.cells) if at not in used}
    return RecordColumns(hand, ups[0], moves[0], splits, others) if hand else None


def record_cells(
    columns: RecordColumns, rows: list[ChartRow], section: str, unused: Unused
) -> Iterator[WrittenCell]:
    for row in rows:
        up, word = row.at(columns.up), row.at(columns.move)
        if _UP.search(letters(up)) and not is_move(word):  # the heading again
            continue
        splits = any(row.at(at) in _YES for at in columns.splits)
        if not word and not splits:
            unused.add_text(row)
            continue
        if not (ups := _up_values(up)):
            raise ChartError(f"unknown up card {quoted(up)} (try 2 to 10, or A)", row.place)
        for name in (name for at, name in columns.others.items() if row.at(at)):
            unused.add_column(name)
        label, kind = hand_in([(name, row.at(at)) for at, name in columns.hand.items()], unused)
        for value in ups:
            cell = WrittenCell(row.place, label, kind or section, value, word)
            yield from _with_its_split(cell) if splits else [cell]


def _with_its_split(cell: WrittenCell) -> Iterator[WrittenCell]:
    """Yield the cells of a row that says to split its hand, if that is a pair."""
    split = cell._replace(word="split", is_from_a_split_column=True)
    hands = read_hands(cell.label, cell.section)[1]
    if any(kind in ("pair", "paired") for kind, _ in hands):
        yield cell if "split" in preferences(cell.word) else split
        return
    if cell.word or not hands:
        yield cell
    for card in filter(None, map(_paired_card, hands)):
        yield split._replace(label=f"{card},{card}", section="pair")


def _paired_card(hand: Holding) -> int | None:
    """Return the value of the card of which two make this total."""
    kind, total = hand
    if kind == "hard" and total % 2 == 0 and total >= 4:
        return total // 2
    return ACE if hand == ("soft", 12) else None


def _up_values(label: str) -> range:
    """Read one up card, a range such as "7-A", or a word for all up cards."""
    if label in ("*", "any", "all"):
        return UP_VALUES
    if one := up_value(label):
        return range(one, one + 1)
    low, high = (up_value(card.strip()) for card in label.partition("-")[::2])
    return range(low, high + 1) if low and high else range(0)
