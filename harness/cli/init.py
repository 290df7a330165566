from pathlib import Path
from typing import Annotated

import typer

from bj_bench.engine.text import printable

from .options import RulesOption, argument, option

_NEXT_STEPS = """
Next:
  1. Choose the decks and limits in contest.yaml, and the libraries in requirements.txt.
  2. Make a repository on GitHub. Under Settings, Pages, choose GitHub Actions as the source.
  3. Push the folder to its branch `main`. Entrants then follow the README."""


def command(
    folder: Annotated[Path, argument("DIR", "The folder to write.")],
    rules: RulesOption = "workshop",
    source: Annotated[
        str | None,
        option(
            "URL",
            "Where the contest installs bj-bench from. By default, where this copy came from.",
        ),
    ] = None,
) -> None:
    """Start a contest's repository, with its config, workflows and a README for entrants.

    Example: `bj-bench init autumn-cup`
    """
    from ..commands.init import init_contest

    for path in init_contest(folder, rules=rules, source=source):
        typer.echo(printable(f"Wrote {path}"))
    typer.echo(_NEXT_STEPS)
