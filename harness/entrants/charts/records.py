"""The layout with a row for each cell, under headings such as "total,soft,dealer,action"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bj_bench.engine.errors import quoted

from ..chart_cells import ACE
from .columns import ABSENT, COUNTERS, FALSE, TRUE, flag_of, hand_in, letters
from .labels import UP_VALUES, Holding, read_hands, up_value
from .rows import ChartError, ChartRow
from .sheet import WrittenCell
from .unused import Unused
from .words import is_move

_UP = re.compile(r"dealer|croupier|house|bank|upcard|showing|^up|up$|^vs$")
_MOVE = re.compile(r"action|move|decision|play$|policy|strategy|choice|advice|recommend|best|^hit$")
_HAND = re.compile(r"player|hand|total|sum|score|value|card|kind|type|category|table|soft|pair")
_SPLITS = re.compile(
    r"(?:should|do|pairs?)?splits?(?:if|when)?a?(?:pairs?|paired|possible|allowed)?"
)
_YES = {*TRUE, "p", "sp", "split", "x"}
FROM_A_SPLIT_COLUMN = "split if allowed."


class RecordColumns(NamedTuple):
    hand: dict[int, str]  # the name of each column that describes the hand
    up: int
    move: int
    split: int | None  # says whether to split the hand, if it is a pair
    others: dict[int, str]


def record_columns(heading: ChartRow, first: ChartRow) -> RecordColumns | None:
    """Find what each column holds, or return None if the chart has some other layout."""
    names = dict(enumerate(map(letters, heading.cells)))
    ups = [at for at in names if _UP.search(names[at]) and _up_values(first.at(at))]
    moves = [at for at in names if _MOVE.search(names[at]) and is_move(first.at(at))]
    split = next((at for at in names if _SPLITS.fullmatch(names[at])), None)
    hand = {
        at: heading.cells[at]
        for at, name in names.items()
        if at not in [*ups, *moves, split] and (_HAND.search(name) or flag_of(name))
    }
    if not (hand and ups and moves):
        return None
    used = {*hand, ups[0], moves[0], split}
    others = {at: name for at, name in enumerate(heading.cells) if at not in used}
    others = {at: name for at, name in others.items() if at or names[at] not in COUNTERS}
    return RecordColumns(hand, ups[0], moves[0], split, others)


def record_cells(
    columns: RecordColumns, rows: list[ChartRow], section: str, unused: Unused
) -> Iterator[WrittenCell]:
    for row in rows:
        up, word = row.at(columns.up), row.at(columns.move)
        if _UP.search(letters(up)) and not is_move(word):  # the heading again
            continue
        splits = columns.split is not None and _says_yes(row, columns.split)
        if not word and not splits:
            unused.add_text(row)
            continue
        if not (ups := _up_values(up)):
            raise ChartError(f"unknown up card {quoted(up)} (try 2 to 10, or A)", row.place)
        label, kind = hand_in([(name, row.at(at)) for at, name in columns.hand.items()], unused)
        for at in range(len(row.cells)):
            if row.at(at) and at in columns.others:
                unused.add_column(columns.others[at])
        hands = read_hands(label, kind or section)[1] if splits else ()
        is_a_pair = any(each in ("pair", "paired") for each, _ in hands)
        for value in ups:
            if word or is_a_pair:
                move = FROM_A_SPLIT_COLUMN if is_a_pair else word
                yield WrittenCell(row.place, label, kind or section, value, move)
            for card in filter(None, map(_paired_card, hands)):
                yield WrittenCell(row.place, f"{card},{card}", "pair", value, FROM_A_SPLIT_COLUMN)


def _says_yes(row: ChartRow, column: int) -> bool:
    if (answer := row.at(column)) not in _YES | FALSE | ABSENT:
        problem = f"the column of splits has {quoted(answer)}, and must have yes or no"
        raise ChartError(problem, row.place)
    return answer in _YES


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
