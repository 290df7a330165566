import typer

from bj_bench.engine.text import printable

from .options import RunArgument


def command(run: RunArgument) -> None:
    """Write a run's page, Markdown, JUnit XML and badge again, without playing.

    Example: `bj-bench report runs/five_decks`
    """
    from ..commands.report import rebuild_reports

    for path in rebuild_reports(run):
        typer.echo(printable(f"Wrote {path}"))
