import io
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from .options import flag, option


def command(
    deck: Annotated[
        Path | None,
        option("FILE", "Deal these cards in order. By default, a fresh pack for each hand."),
    ] = None,
    lang: Annotated[Literal["es", "en"], typer.Option(help="Spanish or English.")] = "es",
    seed: Annotated[str | None, option("S", "The same seed deals the same hands.")] = None,
    hint: Annotated[bool, flag("--hint", "Show the exact odds of hitting and standing.")] = False,
    max_pot: Annotated[
        int | None, option("N", "Refuse a deposit that would take the pot above N.")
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
