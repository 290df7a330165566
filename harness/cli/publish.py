from pathlib import Path
from typing import Annotated

import typer

from bj_bench.engine.text import printable

from .options import RunArgument, option


def command(
    run: RunArgument,
    out: Annotated[Path, option("DIR", "The folder to write the site to.")],
) -> None:
    """Write a run's public site, which has nothing private in it.

    It has no tracebacks, players' output, file paths, student numbers or seed, and a roster's
    aliases stand in place of names. It warns if it shows any student's own name.

    Example: `bj-bench publish runs/contest --out site`
    """
    from ..commands.publish import publish

    for path in publish(run, out):
        typer.echo(printable(f"Wrote {path}"))
