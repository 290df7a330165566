from pathlib import Path
from typing import Annotated, Literal

import typer

from bj_bench.engine import Rules
from bj_bench.engine.text import printable_lines

from .options import (
    DEFAULT_SANDBOX,
    ConfigOption,
    RulesOption,
    SandboxOption,
    argument,
    flag,
    option,
)


def command(
    deck: Annotated[Path, argument("DECK", "A deck file, such as `8;A;5;10;K;...`")],
    player: Annotated[
        list[str] | None,
        option(
            "P",
            "A built-in player's name, or the path of your own. Repeat it for several. "
            "By default, cautious (or basic, under the casino rules) and then custom.",
        ),
    ] = None,
    preset: RulesOption = "workshop",
    config: ConfigOption = None,
    top: Annotated[
        Literal["first", "last"], typer.Option(help="Which end of the file is dealt first.")
    ] = "first",
    soft_17: Annotated[
        Literal["stand", "hit"], typer.Option(help="What the croupier does on a soft 17.")
    ] = "stand",
    out_of_cards: Annotated[
        Literal["compare", "void"],
        typer.Option(help="What becomes of a round in which the croupier runs out of cards."),
    ] = "compare",
    seed: Annotated[
        str | None, option("S", "Fix the players' random numbers, and any reshuffle.")
    ] = None,
    sandbox: SandboxOption = DEFAULT_SANDBOX,
    debug: Annotated[
        bool,
        flag(
            "--debug",
            "Run your own Python player in this process, with no sandbox and no limits, so "
            "that `breakpoint()` and debuggers work.",
        ),
    ] = False,
) -> None:
    """Play one deck file, and print the transcript alone.

    Faults, and whatever the players print, go to standard error.

    Example: `bj-bench play deck.txt --player cautious --player bot.py`
    """
    from ..commands.play import DEFAULT_PLAYERS, play
    from ..report.faults import describe_fault

    rules = Rules(preset=preset, top=top, soft_17=soft_17, out_of_cards=out_of_cards)
    players = player or DEFAULT_PLAYERS
    shown = play(deck, players, rules=rules, seed=seed, sandbox=sandbox, debug=debug, config=config)
    typer.echo(shown.transcript.encode(), nl=False)
    if shown.output:
        typer.echo(printable_lines(shown.output.removesuffix("\n")), err=True)
    for name, fault in shown.faults:
        typer.echo(f"fault: {describe_fault(name, fault)}", err=True)
