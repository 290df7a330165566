"""Options that several commands share."""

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
