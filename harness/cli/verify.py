import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from .console import CHECK_FAILED
from .options import argument, flag, option


def command(
    deck: Annotated[Path, argument("DECK", "The deck file that it played.")],
    transcript: Annotated[str, argument("TRANSCRIPT", "What it printed; `-` for standard input.")],
    preset: Annotated[
        Literal["workshop", "betting"] | None,
        typer.Option(
            "--rules",
            help="Require this game. By default, betting if there are bets, and else workshop. "
            "The casino's cannot be refereed.",
        ),
    ] = None,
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
    pot: Annotated[int | None, option("N", "With bets: require this opening pot.")] = None,
    max_bet: Annotated[int | None, option("N", "With bets: allow no larger bet.")] = None,
    cut_card: Annotated[
        int | None, option("N", "With bets: a game ends below so many cards, and not 4.")
    ] = None,
    as_json: Annotated[bool, flag("--json", "Print every fault, as JSON.")] = False,
) -> None:
    """Referee another program's transcript. Exits 1 if it has any fault.

    Errors in the rules are listed apart from errors in the format. The workshop rules leave three
    settings open. Any choice for them is accepted, unless you require one with an option.

    Example: `bj-bench verify deck.txt output.txt`
    """
    from ..commands.verify import verify
    from .terminal.verification import print_verification

    options = {"preset": preset, "top": top, "soft_17": soft_17, "out_of_cards": out_of_cards}
    money = {"pot": pot, "max_bet": max_bet, "cut_card": cut_card}
    found = verify(
        deck,
        transcript,
        rules={key: value for key, value in (options | money).items() if value is not None},
    )
    if as_json:
        typer.echo(json.dumps(found.as_json(), indent=2))
    else:
        print_verification(found)
    if not found.clean:
        raise typer.Exit(CHECK_FAILED)
