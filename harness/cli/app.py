"""The subcommands. Each parses its arguments, calls one function, and prints.

A subcommand imports its function only when it is called, so that `--help` is quick.
"""

from typing import Annotated

import typer

from . import (
    check,
    decks,
    doctor,
    feedback,
    grade,
    init,
    new,
    play,
    publish,
    report,
    run,
    show,
    table,
    verify,
)
from .console import reporting_errors

app = typer.Typer(
    name="bj-bench",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 done, 1 a check or a gate failed, 2 bad input, 130 interrupted.",
)
_FOR_A_CONTEST = init, publish, feedback, verify, grade
for module in (run, play, report, show, decks, new, check, doctor, *_FOR_A_CONTEST, table):
    app.command(module.__name__.rpartition(".")[2])(reporting_errors()(module.command))


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"bj-bench {version('bj-bench')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play blackjack bots on the same decks, in a sandbox, and say which is better."""
