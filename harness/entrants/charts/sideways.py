"""The layout with up cards down the side, and hands across the top."""

from collections.abc import Iterator
from itertools import accumulate

from bj_bench.engine.errors import quoted

from .labels import is_hand, section_of, up_value
from .rows import ChartError, ChartRow
from .sheet import WrittenCell
from .unused import Unused
from .words import is_move

_FEWEST = 4  # a heading has at least this many different hands that could not be up cards


def holds_hands(row: ChartRow) -> bool:
    return sum(is_hand(cell) and not up_value(cell) for cell in {*row.cells}) >= _FEWEST


def sideways_cells(rows: list[ChartRow], first: str, unused: Unused) -> Iterator[WrittenCell]:
    labels: dict[int, str] = {}
    sections = [first]  # one for each column; the last also covers any further columns
    for row in rows:
        if not any(map(is_move, row.cells[1:])):
            if any(kinds := [section_of([cell]) for cell in row.cells]):
                # A title holds for the columns to its right, as a merged cell does.
                _, *sections = accumulate(kinds, lambda left, kind: kind or left, initial=first)
            if holds_hands(row) or (labels and sum(map(is_hand, row.cells)) > 1):
                shift = int(is_hand(row.cells[0]))  # there is no corner cell
                labels = {at: cell for at, cell in enumerate(row.cells, shift) if at and cell}
            else:
                unused.add_text(row)
        elif labels:
            lead = " ".join(row.cells[: min(labels)]).strip()
            if not (up := up_value(lead)):
                raise ChartError(f"unknown up card {quoted(lead)} (try 2 to 10, or A)", row.place)
            if is_move(row.at(max(labels) + 1)):
                unused.add_column("")
            for at, label in labels.items():
                if row.at(at):
                    section = sections[min(at, len(sections) - 1)]
                    yield WrittenCell(row.place, label, section, up, row.at(at))
