"""What `run` prints: transcripts if there are few, then the tables, then the verdict."""

from collections.abc import Callable

from rich.console import Console

from bj_bench.engine.text import printable

from ...core.results import Results
from ...report.columns import against_baseline, leaderboard, legend, sandbox, sizes
from ...report.faults import did_not_play, faulted_in_play, summarise_faults
from ...report.flags import flag_notes
from ...report.verdict import verdict
from ...store.layout import PAGE, TRANSCRIPTS, deck_files_in
from .checklist import plain_console, print_trimmed
from .layout import fitted

MOST_DECKS_PRINTED = 10


def print_report(results: Results, command_for: Callable[[int], str]) -> None:
    """`command_for` gives the command that plays until decided, on up to so many decks."""
    console = plain_console()
    if results.decks["count"] <= MOST_DECKS_PRINTED:
        _print_transcripts(console, results)
    console.print(f"{printable(results.name)}: {sizes(results)}", style="bold", end="\n\n")
    print_trimmed(console, fitted(leaderboard(results), console.width))
    if rivals := against_baseline(results):
        console.print()
        print_trimmed(console, fitted(rivals, console.width))
    console.print(f"\n{' '.join(legend(results))}\n")
    for player in faulted_in_play(results):
        console.out(summarise_faults(player), end="\n\n")
    if absent := did_not_play(results):
        console.print("Did not play", style="bold", end="\n\n")
        console.out("\n\n".join(map(summarise_faults, absent)), end="\n\n")
    for warning in results.warnings:
        console.print(f"Warning: {printable(warning)}", end="\n\n")
    for note in flag_notes(results):
        console.print(note, end="\n\n")
    for note in _notes(results):
        console.out(printable(note))

    sentences, decks_to_allow = verdict(results)
    console.print(f"\nVerdict: {' '.join(sentences)}", style="bold")
    if decks_to_allow:
        console.print("This command plays until it is settled:")
        console.out(f"  {printable(command_for(decks_to_allow))}")
    if results.gates:
        console.print()
    for gate in results.gates:
        outcome, style = ("passed", "green") if gate.passed else ("FAILED", "bold red")
        console.print(f"Gate {outcome}: {printable(gate.statement)}", style=style)


def _print_transcripts(console: Console, results: Results) -> None:
    files = results.decks.get("files")
    for index, path in enumerate(deck_files_in(results.folder / TRANSCRIPTS)):
        source = f": {printable(files[index]['source'])}" if files else ""
        console.out(f"Deck {index + 1}{source}", style="bold")
        console.out(path.read_text(encoding="utf-8"))


def _notes(results: Results) -> list[str]:
    notes = [
        f"What {player.name} printed: {results.folder / player.output}"
        for player in results.players
        if player.output
    ]
    if results.sandbox:
        notes.append(f"Sandbox: {sandbox(results)}")
    return [*notes, f"Report: {results.folder / PAGE}"]
