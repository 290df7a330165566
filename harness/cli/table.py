import io
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer


def command(
    deck: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Deal these cards in order. By default, a fresh pack for each hand.",
        ),
    ] = None,
    lang: Annotated[Literal["es", "en"], typer.Option(help="Spanish or English.")] = "es",
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="The same seed deals the same hands.")
    ] = None,
    hint: Annotated[
        bool, typer.Option("--hint", help="Show the exact odds of hitting and standing.")
    ] = False,
    max_pot: Annotated[
        int | None,
        typer.Option(metavar="N", help="Refuse a deposit that would take the pot above N."),
    ] = None,
) -> None:
    """Play the betting game yourself, from a menu.

    Answers may come through a pipe, one to a line.

    Example: `bj-bench table --lang en --hint`
    """
    from ..commands.table import play_table

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    stdin = sys.stdin or io.StringIO()  # it may be closed
    play_table(lang=lang, seed=seed, deck=deck, hint=hint, max_pot=max_pot, stdin=stdin)
