"""The two tables that `run` prints."""

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from bj_bench.engine.text import printable
from bj_bench.harness.metrics import METRICS
from bj_bench.harness.report.figures import p_value, signed
from bj_bench.harness.report.verdict import too_few_decks
from bj_bench.harness.results import Results

_NARROWEST_NAME = 12
_GAP = 2


def leaderboard(results: Results, width: int) -> Table | Text:
    unit = METRICS[results.metric].unit.replace(" ", "\n", 1)
    headings = ["player", "rounds\nwon", "rounds\nplayed", "win\nrate", unit, "95% interval"]
    rows = [
        [
            player.name,
            f"{player.wins:,}",
            f"{player.rounds:,}",
            f"{player.wins / player.rounds:.1%}" if player.rounds else "-",
            f"{player.played:.3f}",
            f"{player.low:.3f} to {player.high:.3f}",
        ]
        for player in results.players
    ]
    if any(player.faults for player in results.players):
        headings.append("faults")
        for row, player in zip(rows, results.players, strict=True):
            row.append(f"{player.faults:,}")
    return _fitted(headings, rows, width)


def against_baseline(results: Results, width: int) -> Table | Text:
    corrected, unbounded = len(results.comparisons) > 1, too_few_decks(results)
    headings = [
        f"against {printable(results.baseline)}",
        "difference",
        "95%+ interval" if corrected else "95% interval",
        "p (Holm)" if corrected else "p",
        "test",
    ]
    rows = [
        [
            each.player,
            signed(each.difference),
            "unbounded" if unbounded else f"{signed(each.low)} to {signed(each.high)}",
            p_value(each.p_corrected),
            each.test,
        ]
        for each in results.comparisons
    ]
    return _fitted(headings, rows, width)


def _fitted(headings: list[str], rows: list[list[str]], width: int) -> Table | Text:
    """A table whose first column is a name. No figure is ever cropped to make it fit."""
    _, *columns = zip(headings, *rows, strict=True)
    figures = sum(max(map(cell_len, "\n".join(column).split("\n"))) + _GAP for column in columns)
    if figures + _NARROWEST_NAME > width:
        return _listed(headings, rows)

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(Text(headings[0]), overflow="fold", max_width=width - figures)
    for heading in headings[1:]:
        table.add_column(heading, justify="right", no_wrap=True)
    for name, *cells in rows:
        table.add_row(Text(printable(name)), *cells)
    return table


def _listed(headings: list[str], rows: list[list[str]]) -> Text:
    first, *labels = (heading.replace("\n", " ") for heading in headings)
    lines = [Text(first, style="bold")]
    for name, *cells in rows:
        lines.append(Text(f"  {printable(name)}"))
        lines += [Text(f"    {label}: {cell}") for label, cell in zip(labels, cells, strict=True)]
    return Text("\n").join(lines)
