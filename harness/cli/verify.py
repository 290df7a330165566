import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from .console import CHECK_FAILED


def command(
    deck: Annotated[Path, typer.Argument(metavar="DECK", help="The deck file that it played.")],
    transcript: Annotated[
        str, typer.Argument(metavar="TRANSCRIPT", help="What it printed; `-` for standard input.")
    ],
    top: Annotated[
        Literal["first", "last"] | None, typer.Option(help="Require dealing from this end.")
    ] = None,
    soft_17: Annotated[
        Literal["stand", "hit"] | None, typer.Option(help="Require this on a soft 17.")
    ] = None,
    out_of_cards: Annotated[
        Literal["compare", "void"] | None,
        typer.Option(help="Require this when the croupier runs out of cards."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every fault, as JSON.")] = False,
) -> None:
    """Referee another program's transcript. Exits 1 if it has any fault.

    Errors in the rules are listed apart from errors in the format. The task leaves three settings
    open, and any choice for them is accepted unless you require one with the options below.

    Example: `bj-bench verify deck.txt output.txt`
    """
    from ..commands.verify import verify
    from .terminal.verification import print_verification

    options = {"top": top, "soft_17": soft_17, "out_of_cards": out_of_cards}
    found = verify(deck, transcript, rules={key: options[key] for key in options if options[key]})
    if as_json:
        typer.echo(json.dumps(found.as_json(), indent=2))
    else:
        print_verification(found)
    if not found.clean:
        raise typer.Exit(CHECK_FAILED)
