"""Testing the sandbox of a build, with a shell in place of a compiler."""

import shlex
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from ...sandbox.budget import OverLimitError
from ...sandbox.build import Build, BuildLimits, BuildSandbox
from ...sandbox.process import SandboxError
from ...sandbox.process_group import has_ended

_LIMITS = BuildLimits(seconds=20, processes=4, disk_mb=1)


def build_attempts(scratch: Path, canaries: dict[str, Any]) -> Iterator[tuple[str, bool, bool]]:
    """Yield each attempt, whether it succeeded, and whether it would have with no sandbox."""
    confined = BuildSandbox.named("full", [Path(canaries["file"])], (), _LIMITS)
    entry, file = Path(mkdtemp(dir=scratch)), shlex.quote(canaries["file"])

    def outcome(script: str, sandbox: BuildSandbox = confined) -> str:
        with closing(Build(entry, sandbox)) as build:
            try:
                return build.run(["/bin/sh", "-c", script], build.workspace.home).output
            except OverLimitError as error:
                return error.cause.message

    commands = {
        "starting": "cat /dev/null",
        "reading a file": f"cat {file}",
        "writing to a file": f": >> {file}",
        "making a link": f"ln -s {file} link || ln {file} link",
        "connecting over TCP": f"bash -c ': > /dev/tcp/127.0.0.1/{canaries['tcp']}'",
    }
    script = "".join(
        f"({each}) > /dev/null 2>&1 && echo {name}; " for name, each in commands.items()
    )
    inside, outside = outcome(script), outcome(script, BuildSandbox((), _LIMITS))
    if "starting" not in inside:
        raise SandboxError(f"a build cannot start a program in the sandbox: {inside}")
    for name in [*commands][1:]:
        yield name, name in inside, name in outside

    crowding = outcome("sleep 1 & " * 8 + "wait")
    filling = outcome("for n in 1 2 3 4; do head -c 500000 /dev/urandom > $n; done")
    sleeping = outcome("sleep 5", replace(confined, limits=_LIMITS._replace(seconds=0.1)))
    small = replace(confined, limits=_LIMITS._replace(memory_mb=64))
    holding = outcome("head -c 80000000 /dev/urandom | tail -c 80000000 | sleep 5", small)
    left = outcome("setsid sleep 5 2> /dev/null & echo $!; sleep 0.1")
    yield "starting too many processes", "processes" not in crowding, True
    yield "using too much memory", "MB of memory" not in holding, True
    yield "filling the disk", "wrote" not in filling, True
    yield "using too much time", "took" not in sleeping, True
    yield "leaving a process behind", not has_ended(int(left)), True
