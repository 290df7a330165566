from typing import Annotated

import typer

from .console import CHECK_FAILED, print_json, progress_bar
from .options import (
    DEFAULT_SANDBOX,
    ConfigOption,
    JsonOption,
    RulesUnlessConfigOption,
    SandboxOption,
    argument,
    option,
)


def command(
    players: Annotated[
        list[str],
        argument(
            "PLAYER",
            "A .py file, a notebook, a chart, a system, a folder, a zip, a program or a class "
            "export; or a config, to try its language models on a few hands.",
        ),
    ],
    param: Annotated[
        list[str] | None, option("NAME=VALUE", "A parameter for it. Repeat for several.")
    ] = None,
    config: ConfigOption = None,
    rules: RulesUnlessConfigOption = None,
    decks: Annotated[int, option("N", "How many shuffled decks to play.")] = 200,
    seed: Annotated[str | None, option("S", "Fix the decks. By default, they are new.")] = None,
    deck_seconds: Annotated[float | None, option("X", "The limit on time for each deck.")] = None,
    start_seconds: Annotated[float | None, option("X", "The limit on time to start.")] = None,
    memory_mb: Annotated[int | None, option("N", "The limit on memory.")] = None,
    scratch_mb: Annotated[int | None, option("N", "The limit on what it writes.")] = None,
    sandbox: SandboxOption = DEFAULT_SANDBOX,
    as_json: JsonOption = False,
) -> None:
    """Test one or more players in the real sandbox, before you submit them.

    Shows its faults, its time and memory, whether it plays reproducibly, and its strength. Exits 1
    if it faults or is not reproducible; being weak is no failure.

    Example: `bj-bench check bot.py`
    """
    from ..commands.check import check_each
    from ..core.document import read_params
    from .terminal.checkup import print_checkups

    limits = {
        "deck_seconds": deck_seconds,
        "start_seconds": start_seconds,
        "memory_mb": memory_mb,
        "scratch_mb": scratch_mb,
    }
    with progress_bar() as progress:
        checkups = check_each(
            players,
            limits={name: value for name, value in limits.items() if value is not None},
            params=read_params(param or []),
            config=config,
            rules=rules,
            decks=decks,
            seed=seed,
            sandbox=sandbox,
            progress=progress,
        )
    passed = all(each.passed for each in checkups)
    if as_json:
        print_json({"passed": passed, "entries": [each.as_json() for each in checkups]})
    else:
        print_checkups(checkups)
    if not passed:
        raise typer.Exit(CHECK_FAILED)
