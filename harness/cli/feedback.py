from pathlib import Path
from typing import Annotated

import typer

from bj_bench.engine.text import counted, printable

from .console import noting_interruption, progress_bar
from .options import OverwriteOption, argument, option


def command(
    run: Annotated[Path, argument("RUN", "A folder that `run` or `grade` wrote.")],
    out: Annotated[Path, option("DIR", "The folder to write them to.")],
    scale: Annotated[
        str | None,
        option(
            "SCORE=MARK,...",
            "Give marks, along straight lines between these points, and flat beyond the ends.",
        ),
    ] = None,
    unplayed: Annotated[
        float | None, option("MARK", "The mark of a student who is not ranked. By default, none.")
    ] = None,
    gradebook: Annotated[
        Path | None,
        option("FILE", "Moodle's grading worksheet or Canvas's gradebook, to copy and fill in."),
    ] = None,
    column: Annotated[
        str | None, option("NAME", "The gradebook's column for the marks, if it has several.")
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Write a run's marks for a spreadsheet, and a private page for each entrant.

    Example: `bj-bench feedback runs/contest --out marks --scale 4.0=0,4.28=5,4.53=10`
    """
    from ..commands.feedback import write_feedback

    with noting_interruption(), progress_bar("pages") as progress:
        sheet, *files = write_feedback(
            run,
            out,
            scale=scale,
            unplayed=unplayed,
            gradebook=gradebook,
            column=column,
            overwrite=overwrite,
            progress=progress,
        )
    pages = [file for file in files if file.suffix == ".html"]
    typer.echo(printable(f"Wrote {sheet}, and {counted(len(pages), 'page')} in {pages[0].parent}"))
    for file in files[len(pages) :]:
        typer.echo(printable(f"Wrote {file}"))
