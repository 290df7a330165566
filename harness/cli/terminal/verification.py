"""What `verify` prints."""

from rich.console import Console

from bj_bench.engine.text import counted, printable

from ...commands.verify import Verification
from ...grading.referee.findings import Finding
from ...grading.referee.reading import describe_reading
from .checklist import plain_console

_MOST_ALIKE = 3  # of one problem that are shown in full
_MOST_LINES_LISTED = 20
_LONGEST = 200


def print_verification(found: Verification) -> None:
    console = plain_console()
    for game in found.games:
        name, rounds = printable(game.player) or "no name", counted(game.rounds, "round")
        console.print(f"Game at line {game.line}, {name}: {counted(game.wins, 'win')} in {rounds}")
    if found.games:
        console.print(f"Reading: {describe_reading(found.reading)}.")
    for title, faults in (("Rule", found.rule_faults), ("Format", found.format_faults)):
        if faults:
            console.print(f"\n{title} faults", style="bold")
            _print_faults(console, faults)
    rules, format_ = (len(each) for each in (found.rule_faults, found.format_faults))
    summary = f"{counted(rules, 'rule fault')} and {counted(format_, 'format fault')}."
    console.print(f"\n{'Clean.' if found.clean else summary}", style="bold")


def _print_faults(console: Console, faults: list[Finding]) -> None:
    alike: dict[str, list[int]] = {}
    for fault in faults:
        alike.setdefault(fault.problem, []).append(fault.line)
        if len(alike[fault.problem]) <= _MOST_ALIKE:
            console.out(f"line {fault.line}: {printable(fault.problem)}")
            console.out(f"  expected: {printable(fault.expected[:_LONGEST])}")
            console.out(f"  found:    {printable(fault.found[:_LONGEST])}")
    for problem, lines in alike.items():
        if others := [str(line) for line in lines[_MOST_ALIKE:]]:
            shown = ", ".join(
                others[:_MOST_LINES_LISTED] + ["..."] * (len(others) > _MOST_LINES_LISTED)
            )
            console.print(f"{len(others):,} more, at lines {shown}: {printable(problem)}")
