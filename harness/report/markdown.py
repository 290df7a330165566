"""`leaderboard.md`, for a job's summary or a pull request.

Other people's text goes in code spans. Nothing else stops GitHub from making links and mentions.
"""

import re
from dataclasses import replace

from bj_bench.engine.text import printable
from bj_bench.harness.report.faults import describe_fault
from bj_bench.harness.report.flags import flag_notes
from bj_bench.harness.report.tables import Column, against_baseline, leaderboard, legend, sizes
from bj_bench.harness.report.verdict import verdict
from bj_bench.harness.results import Results

_LONGEST_MESSAGE = 300


def markdown(results: Results) -> str:
    quoted = _with_names_as_code(results)
    blocks = [
        f"# {_code(results.name)}",
        f"**Verdict:** {' '.join(verdict(quoted).sentences)}",
        _table(leaderboard(quoted)),
        _table(against_baseline(quoted)) if results.comparisons else "",
        f"{sizes(results)}. {' '.join(legend(results))}",
    ]
    gates = [
        f"{'✅ passed' if each.passed else '❌ **failed**'}: {_code(each.statement)}"
        for each in results.gates
    ]
    faults = [
        _code(describe_fault(each.name, replace(first, traceback=""))[:_LONGEST_MESSAGE])
        for each in results.players
        for first in each.fault_reports[:1]
    ]
    for title, items in (
        ("Gates", gates),
        ("Flags", [*flag_notes(quoted)]),
        ("First faults", faults),
    ):
        blocks += [f"## {title}", "\n".join(f"- {item}" for item in items)] if items else []
    return "\n\n".join(filter(None, blocks)) + "\n"


def _with_names_as_code(results: Results) -> Results:
    players = [
        replace(each, name=_code(each.name), identical_to=list(map(_code, each.identical_to)))
        for each in results.players
    ]
    comparisons = [
        replace(each, player=_code(each.player), baseline=_code(each.baseline))
        for each in results.comparisons
    ]
    baseline = _code(results.baseline)
    return replace(results, players=players, comparisons=comparisons, baseline=baseline)


def _code(text: str) -> str:
    text = printable(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if text.strip("` ") != text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _table(columns: list[Column]) -> str:
    rows = [
        [column.heading.replace("\n", " ") for column in columns],
        [":--" if column.is_name else "--:" for column in columns],
        *zip(*(column.cells for column in columns), strict=True),
    ]
    escaped = ([cell.replace("|", r"\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in escaped)
