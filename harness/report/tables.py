"""The two tables that `run` prints."""

from rich import box
from rich.table import Table
from rich.text import Text

from bj_bench.engine.text import printable
from bj_bench.harness.metrics import METRICS
from bj_bench.harness.report.figures import p_value, signed
from bj_bench.harness.report.verdict import too_few_decks
from bj_bench.harness.results import Results


def leaderboard(results: Results) -> Table:
    unit = METRICS[results.metric].unit.replace(" ", "\n", 1)
    any_faults = any(player.faults for player in results.players)
    headings = ["rounds\nwon", "rounds\nplayed", "win\nrate", unit, "95% interval"]
    table = _table("player", *headings, *(["faults"] if any_faults else []))
    for player in results.players:
        table.add_row(
            Text(printable(player.name)),
            f"{player.wins:,}",
            f"{player.rounds:,}",
            f"{player.wins / player.rounds:.1%}" if player.rounds else "-",
            f"{player.played:.3f}",
            f"{player.low:.3f} to {player.high:.3f}",
            *([f"{player.faults:,}"] if any_faults else []),
        )
    return table


def against_baseline(results: Results) -> Table:
    corrected = len(results.comparisons) > 1
    table = _table(
        f"against {printable(results.baseline)}",
        "difference",
        "95%+ interval" if corrected else "95% interval",
        "p (Holm)" if corrected else "p",
        "test",
    )
    unbounded = too_few_decks(results)
    for each in results.comparisons:
        table.add_row(
            Text(printable(each.player)),
            signed(each.difference),
            "unbounded" if unbounded else f"{signed(each.low)} to {signed(each.high)}",
            p_value(each.p_corrected),
            each.test,
        )
    return table


def _table(first: str, *others: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(Text(first), overflow="fold")
    for heading in others:
        table.add_column(heading, justify="right", no_wrap=True, overflow="fold")
    return table
