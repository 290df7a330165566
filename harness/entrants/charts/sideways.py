"""The layout with up cards down the side, and hands across the top."""

from collections.abc import Iterator
from itertools import accumulate

from bj_bench.engine.errors import quoted

from .labels import is_hand, section_of, up_value
from .rows import ChartError, ChartRow
from .sheet import WrittenCell
from .words import is_move

_FEWEST = 4  # a heading has at least this many hands that could not be up cards


def holds_hands(row: ChartRow) -> bool:
    return sum(is_hand(cell) and not up_value(cell) for cell in row.cells) >= _FEWEST


def sideways_cells(rows: list[ChartRow]) -> Iterator[WrittenCell]:
    labels: dict[int, str] = {}
    sections = ["hard"]  # one for each column; the last also covers any further columns
    for row in rows:
        if not any(map(is_move, row.cells[1:])):
            if any(kinds := [section_of([cell]) for cell in row.cells]):
                # A title holds for the columns to its right, as a merged cell does.
                _, *sections = accumulate(kinds, lambda left, kind: kind or left, initial="hard")
            if holds_hands(row) or (labels and sum(map(is_hand, row.cells)) > 1):
                shift = int(is_hand(row.cells[0]))  # there is no corner cell
                labels = {at: cell for at, cell in enumerate(row.cells, shift) if at and cell}
        elif labels:
            lead = " ".join(row.cells[: min(labels)]).strip()
            if not (up := up_value(lead)):
                raise ChartError(f"unknown up card {quoted(lead)} (try 2 to 10, or A)", row.line)
            for at, label in labels.items():
                if row.at(at):
                    section = sections[min(at, len(sections) - 1)]
                    yield WrittenCell(row.line, label, section, up, row.at(at))
