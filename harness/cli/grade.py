from pathlib import Path
from typing import Annotated

from .console import noting_interruption, print_json, progress_bar
from .options import (
    DEFAULT_SANDBOX,
    JsonOption,
    OutOption,
    OverwriteOption,
    SandboxOption,
    SeedOption,
    WorkersOption,
    argument,
)


def command(
    config: Annotated[Path, argument("CONFIG", "A YAML file that lists decks and programs.")],
    out: OutOption = None,
    workers: WorkersOption = None,
    seed: SeedOption = None,
    sandbox: SandboxOption = DEFAULT_SANDBOX,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """Grade whole programs, each of which reads a deck file and prints a transcript.

    Names the winner, and writes a grade sheet and a page of feedback for each.

    Example: `bj-bench grade class.yaml`
    """
    from ..commands.grade import grade
    from .terminal.grades import print_grades

    with noting_interruption(), progress_bar("programs") as progress:
        grades = grade(
            config,
            out=out,
            workers=workers,
            seed=seed,
            sandbox=sandbox,
            overwrite=overwrite,
            progress=progress,
        )
    if as_json:
        print_json(grades.as_json())
    else:
        print_grades(grades)
