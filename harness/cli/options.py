"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from bj_bench.harness.sandbox.policy import SandboxMode

Sandbox = Annotated[
    SandboxMode,
    typer.Option(
        help="`process` runs submitted players without Landlock and seccomp, where the system "
        "has none. Only for code that you trust."
    ),
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder to write. By default, a new one under runs/."),
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Replace results that the folder already holds.")
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Worker processes. By default, one a core.")
]
Seed = Annotated[
    str | None,
    typer.Option(metavar="S", help="Repeat a run. By default, the config's or a secret one."),
]
