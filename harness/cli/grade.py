from pathlib import Path
from typing import Annotated

import typer

from bj_bench import harness
from bj_bench.harness.cli.console import noting_interruption, progress_bar
from bj_bench.harness.cli.options import Out, Overwrite, Sandbox, Seed, Workers
from bj_bench.harness.sandbox.policy import SandboxMode


def command(
    config: Annotated[
        Path, typer.Argument(metavar="CONFIG", help="A YAML file that lists decks and programs.")
    ],
    out: Out = None,
    workers: Workers = None,
    seed: Seed = None,
    sandbox: Sandbox = SandboxMode.FULL,
    overwrite: Overwrite = False,
) -> None:
    """Grade whole programs, each of which reads a deck file and prints a transcript.

    Writes a grade sheet, and a page of feedback for each.

    Example: `bj-bench grade class.yaml`
    """
    from bj_bench.harness.report.grades import print_grades

    with noting_interruption(), progress_bar("programs") as progress:
        grades = harness.grade(
            config,
            out=out,
            workers=workers,
            seed=seed,
            sandbox=sandbox,
            overwrite=overwrite,
            progress=progress,
        )
    print_grades(grades)
