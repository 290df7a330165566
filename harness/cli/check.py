from pathlib import Path
from typing import Annotated

import typer

from .console import CHECK_FAILED, progress_bar
from .options import DEFAULT_SANDBOX, SandboxOption


def command(
    player: Annotated[
        str, typer.Argument(metavar="PLAYER", help="A .py or .csv file, a folder, or a program.")
    ],
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A parameter for it. Repeat for several."),
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take the rules and limits from a contest's config."),
    ] = None,
    decks: Annotated[int, typer.Option(metavar="N", help="How many shuffled decks to play.")] = 200,
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="Fix the decks. By default, they are new.")
    ] = None,
    sandbox: SandboxOption = DEFAULT_SANDBOX,
) -> None:
    """Test a player in the real sandbox, before you submit it.

    Shows its faults, its time and memory, whether it plays reproducibly, and its strength. Exits 1
    if it faults or is not reproducible; being weak is no failure.

    Example: `bj-bench check bot.py`
    """
    from ..commands.check import check
    from ..config.document import read_params
    from .terminal.checkup import print_checkup

    with progress_bar() as progress:
        checkup = check(
            player,
            params=read_params(param or []),
            config=config,
            decks=decks,
            seed=seed,
            sandbox=sandbox,
            progress=progress,
        )
    print_checkup(checkup)
    if not checkup.passed:
        raise typer.Exit(CHECK_FAILED)
