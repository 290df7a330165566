"""What `run` prints: transcripts if there are few, then the tables, then the verdict."""

from collections.abc import Sequence

from rich.console import Console

from bj_bench.engine.text import printable

from ...core.results import Results
from ...report.commands import season_caveat, settling
from ...report.conditions import sandbox
from ...report.deck_scores import FEW_DECKS
from ...report.games import StoredGames
from ...report.model import Note, ReportStage, build_report
from ...report.table import TextTable, aligned, names_of
from ...store.layout import OUTPUT, PAGE, TRANSCRIPTS, deck_files_in
from .checklist import plain_console
from .layout import print_table


def print_report(results: Results, typed: Sequence[str] = (), *, details: bool = False) -> None:
    """Print a run's report, less its warnings, which went to standard error as it began.

    `typed` is the command that started the run, on which a suggested command is built.
    """
    console, games = plain_console(), None
    if results.decks["count"] <= FEW_DECKS:
        games = StoredGames(results)
        _print_transcripts(console, results)
    report = build_report(results, games)
    first, *fresh = report.stages
    headings = [f"{printable(report.name)}: {report.sizes}", *(each.title for each in fresh)]
    for heading, stage in zip(headings, report.stages, strict=True):
        console.print(heading, style="bold", end="\n\n")
        (_print_in_full if details else _print_in_brief)(console, stage)
    if details and results.sandbox:
        console.out(printable(f"Sandbox: {sandbox(results)}"))
    _print_paths(console, results)

    console.print(f"\n{first.title}: " + "\n".join(first.verdict), style="bold")
    for stage in fresh:
        console.print("\n".join([f"{stage.title}:", *stage.verdict]), style="bold")
    if command := settling(results, typed):
        console.print(f"This command should settle what is open{season_caveat(results)}:")
        console.out(f"  {printable(command)}")
    if report.gates:
        console.print()
    for gate in report.gates:
        style = "bold red" if gate.is_failure else "green"
        console.print(f"{gate.words} {printable(gate.quote)}", style=style)


def _print_in_brief(console: Console, stage: ReportStage) -> None:
    print_table(console, _one_table(stage))
    for section in stage.sections.values():
        if section.key == "models":
            print_table(console, section.tables[0])
        _print_notes(console, section.notes)


def _one_table(stage: ReportStage) -> TextTable:
    """Return the leaderboard's main columns, with each deck's score after the names."""
    table = [column for column in stage.sections["leaderboard"].tables[0] if not column.is_minor]
    if decks := stage.sections.get("decks"):  # they mark each forfeit, so faults need no column
        table = [column for column in table if column.role != "faults"]
        after = 1 + [column.is_name for column in table].index(True)
        table[after:after] = aligned(decks.tables[0], names_of(table))
    return table


def _print_in_full(console: Console, stage: ReportStage) -> None:
    for section in stage.sections.values():
        console.print(section.title, style="bold")
        for table in section.tables:
            print_table(console, table)
        _print_notes(console, section.notes)
        if section.legend:
            console.print(" ".join(section.legend), end="\n\n")


def _print_notes(console: Console, notes: Sequence[Note]) -> None:
    for note in notes:
        is_last = note is notes[-1]
        console.print(note.lead, end="\n" if note.quote or not is_last else "\n\n")
        if note.quote:  # unwrapped, so that no line of it can pass for one of ours
            console.out(note.details, end="\n\n")


def _print_transcripts(console: Console, results: Results) -> None:
    files = results.decks.get("files")
    for index, path in enumerate(deck_files_in(results.folder / TRANSCRIPTS)):
        source = f": {printable(files[index]['source'])}" if files else ""
        console.out(f"Deck {index + 1}{source}", style="bold")
        console.out(path.read_text(encoding="utf-8"))


def _print_paths(console: Console, results: Results) -> None:
    outputs = {each.name: each.output for each in results.players if each.output}
    for name, file in ({"the players": OUTPUT} if len(outputs) > 1 else outputs).items():
        console.out(printable(f"What {name} printed: {results.folder / file}"))
    console.out(printable(f"Report: {results.folder / PAGE}"))
