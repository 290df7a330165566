import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from .console import CHECK_FAILED


def command(
    deck: Annotated[Path, typer.Argument(metavar="DECK", help="The deck file that it was given.")],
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

    Rule faults are told apart from format faults. Any reading of the task's three open points is
    accepted, unless an option fixes it.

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
