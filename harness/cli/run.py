from pathlib import Path
from typing import Annotated

import typer

from ..core.shell import command_line
from .console import (
    CHECK_FAILED,
    CallsShown,
    noting_interruption,
    print_json,
    progress_bar,
    this_program,
)
from .options import (
    DEFAULT_SANDBOX,
    JsonOption,
    OutOption,
    OverwriteOption,
    RulesUnlessConfigOption,
    SandboxOption,
    SeedOption,
    WorkersOption,
    argument,
    flag,
    option,
)


def command(
    arguments: Annotated[
        list[str],
        argument(
            "CONFIG|PLAYER",
            "A YAML file that lists decks and players; or players, who then meet `cautious` "
            "(or `basic`, under the casino rules) until it is decided.",
        ),
    ],
    rules: RulesUnlessConfigOption = None,
    out: OutOption = None,
    workers: WorkersOption = None,
    decks: Annotated[
        int | None, option("N", "Play N generated decks in place of the config's.")
    ] = None,
    seed: SeedOption = None,
    until_decided: Annotated[
        bool,
        flag(
            "--until-decided",
            "Stop early, as soon as every player is known to be better than the baseline, "
            "worse, or tied.",
        ),
    ] = False,
    tie_margin: Annotated[
        float | None, option("X", "Call it a tie once a difference is known to be smaller than X.")
    ] = None,
    history: Annotated[
        Path | None, option("FILE", "Add the standings to this file, and show what has changed.")
    ] = None,
    sandbox: SandboxOption = DEFAULT_SANDBOX,
    overwrite: OverwriteOption = False,
    resume: Annotated[
        bool, flag("--resume", "Finish the run in `--out`, or this config's latest unfinished one.")
    ] = False,
    scheduler: Annotated[
        str | None, option("ADDRESS", "Play on the workers of this Dask scheduler.")
    ] = None,
    details: Annotated[
        bool,
        flag(
            "--details",
            "Also print the comparisons, the distance from perfect, the risk figures and the "
            "notes on method.",
        ),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Run a tournament, and say who is better.

    Every player gets the same decks. With ten decks or fewer, the stored transcripts are printed.
    Exits 1 if one of the config's gates fails.

    Example: `bj-bench run a.py b.py`, or `bj-bench run configs/five_decks.yaml --decks 2000`
    """
    from ..commands.run import run
    from ..config.arguments import config_from_arguments
    from .terminal.results import print_report

    config = config_from_arguments(arguments, rules)
    again = [*this_program(), "run", *arguments]
    again += [] if rules is None else ["--rules", rules]
    again += [] if sandbox == DEFAULT_SANDBOX else ["--sandbox", sandbox]
    again += [] if scheduler is None else ["--scheduler", scheduler]
    folders: list[Path] = []

    def resume_command() -> str | None:
        return command_line([*again, "--out", str(folders[0]), "--resume"]) if folders else None

    calls = CallsShown()
    with noting_interruption(resume_command), progress_bar(calls=calls) as progress:
        results = run(
            config,
            out=out,
            workers=workers,
            decks=decks,
            seed=seed,
            history=history,
            sandbox=sandbox,
            overwrite=overwrite,
            resume=resume,
            until_decided=until_decided,
            tie_margin=tie_margin,
            scheduler=scheduler,
            progress=progress,
            started=folders.append,
            on_calls=calls,
        )
    if as_json:
        print_json(results.as_json() | {"folder": str(results.folder), "passed": results.passed})
    else:
        print_report(results, again, details=details)
    if not results.passed:
        raise typer.Exit(CHECK_FAILED)
