"""What `solve` prints."""

from collections.abc import Iterator
from itertools import accumulate, groupby

from rich.console import Console
from rich.text import Text

from bj_bench.engine.text import printable_lines

from ...commands.solve import Solution
from ...report.chart_text import UP_CARDS, chart_rows
from ...report.games.charts import LETTERS
from ...report.table import Column, TextTable
from ...solving.system import AtCount
from .checklist import plain_console, print_trimmed
from .layout import print_table

_COLOURS = {
    "H": "black on light_salmon1",
    "S": "black on light_sky_blue1",
    "D": "black on pale_green3",
    "P": "black on plum2",
    "R": "black on grey78",
}
_NAME_WIDTH, _CELL_WIDTH = 11, 4
_TAIL = 0.01  # the lowest counts share a row that has this share of the rounds, as do the highest


def print_solution(solution: Solution) -> None:
    console = plain_console()
    subject = "The system" if solution.counts else "The best chart"
    console.print(f"{subject} for {solution.game}\n", style="bold")
    if solution.counts:
        _print_system(console, solution)
    else:
        _print_chart(console, solution)


def _print_chart(console: Console, solution: Solution) -> None:
    for _, rows in groupby(chart_rows(solution.chart), lambda row: row[0].split()[0]):
        heading = "".join(f" {card}".ljust(_CELL_WIDTH) for card in UP_CARDS)
        print_trimmed(console, Text(" " * _NAME_WIDTH + heading, "bold"))
        for name, cells in rows:
            console.print(Text.assemble(name.ljust(_NAME_WIDTH), *map(_coloured, cells)))
        console.print()
    legend = (Text(f" {letter} {action} ", _COLOURS[letter]) for action, letter in LETTERS.items())
    console.print(Text(" ").join(legend))
    console.print("A small letter is what to do if the first action is not on offer.")
    side, sign = ("house", -1) if solution.edge < 0 else ("player's", 1)
    console.print(
        f"\nFrom a full shoe, the {side} edge is {sign * solution.edge:.3%} with the best play for "
        f"each hand's\nown cards, and about {sign * solution.chart_edge:.2%} with this chart."
    )


def _coloured(cell: str) -> Text:
    return Text(f" {cell}".ljust(_CELL_WIDTH), _COLOURS[cell[0]])


def _print_system(console: Console, solution: Solution) -> None:
    console.out(printable_lines(solution.text))
    print_table(console, _count_table(solution.counts))
    gain = solution.units_per_100_rounds or 0
    outcome = f"{'gains' if gain > 0 else 'loses'} about {abs(gain):.2f} units in 100 rounds"
    console.print(f"Its betting correlation is {solution.betting_correlation:.2f}. It {outcome}.")
    for note in solution.notes:
        console.print(note)


def _count_table(counts: list[AtCount]) -> TextTable:
    headings = "count", "rounds", "edge", "bet"
    columns = zip(headings, zip(*_count_rows(counts), strict=True), strict=True)
    return [Column(name, [*cells], is_name=name == "count") for name, cells in columns]


def _count_rows(counts: list[AtCount]) -> Iterator[tuple[str, str, str, str]]:
    """Describe each count. Rare counts at either end share a row, if they have the same bet."""
    lowest, highest = _tail(counts)[-1].count, _tail(counts[::-1])[-1].count
    for count, group in groupby(counts, lambda each: min(max(each.count, lowest), highest)):
        same = [*group]
        frequency = sum(each.frequency for each in same)
        edge = sum(each.frequency * each.edge for each in same) / frequency
        beyond = " or less" * (same[0].count < count) + " or more" * (same[-1].count > count)
        name = f"{count:+}" if count else "0"
        yield name + beyond, f"{frequency:.1%}", f"{edge:+.2%}", str(same[0].bet)


def _tail(counts: list[AtCount]) -> list[AtCount]:
    tail = counts[:1]
    for each, so_far in zip(counts[1:], accumulate(one.frequency for one in counts), strict=False):
        if so_far >= _TAIL or each.bet != tail[0].bet:
            break
        tail.append(each)
    return tail
