from pathlib import Path
from typing import Annotated

import typer

from bj_bench.engine.text import printable


def command(run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")]) -> None:
    """Write a run's page, Markdown, JUnit XML and badge again, without playing.

    Example: `bj-bench report runs/five_decks`
    """
    from ..commands.report import rebuild_reports

    for path in rebuild_reports(run):
        typer.echo(printable(f"Wrote {path}"))
