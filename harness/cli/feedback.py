from pathlib import Path
from typing import Annotated

import typer

from bj_bench.engine.text import counted, printable

from .console import noting_interruption, progress_bar
from .options import OverwriteOption, RunArgument, option


def command(
    run: RunArgument,
    out: Annotated[Path, option("DIR", "The folder to write them to.")],
    overwrite: OverwriteOption = False,
) -> None:
    """Write a run's marks for a spreadsheet, and a private page for each entrant.

    Example: `bj-bench feedback runs/contest --out feedback`
    """
    from ..commands.feedback import write_feedback

    with noting_interruption(), progress_bar("pages") as progress:
        sheet, *pages = write_feedback(run, out, overwrite=overwrite, progress=progress)
    typer.echo(printable(f"Wrote {sheet}, and {counted(len(pages), 'page')} in {pages[0].parent}"))
