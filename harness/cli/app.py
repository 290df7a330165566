"""The subcommands. Each parses its arguments, calls one function, and prints.

A subcommand imports its function only when it is called, so that `--help` is quick.
"""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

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
    solve,
    table,
    verify,
)
from .console import reporting_errors

_PANELS = {
    "For everyone": (run, show, report, decks),
    "For entrants, who write a player": (new, check, play),
    "For organisers of a contest": (init, doctor, publish, feedback),
    "For graders of whole programs": (verify, grade),
    "For card counters": (solve,),
    "For playing by hand": (table,),
}


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types_on_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types_on_flags(super().get_params(ctx))


def _without_types_on_flags(parameters: list[Any]) -> list[Any]:
    """Keep `<bool>` out of the help, where Typer would suggest that a flag takes a value."""
    for each in parameters:
        if getattr(each, "is_flag", False):
            each.metavar = ""
    return parameters


app = typer.Typer(
    name="bj-bench",
    cls=_Group,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 done, 1 a check or a gate failed, 2 bad input, 130 interrupted.",
)
for panel, modules in _PANELS.items():
    for module in modules:
        add = app.command(module.__name__.rpartition(".")[2], cls=_Command, rich_help_panel=panel)
        add(reporting_errors()(module.command))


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
