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


def build_attempts(scratch: Path, canaries: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    """Yield each thing that a build must not do, and whether it was stopped."""
    sandbox = BuildSandbox.named("full", [Path(canaries["file"])], (), _LIMITS)
    entry, file = Path(mkdtemp(dir=scratch)), shlex.quote(canaries["file"])

    def outcome(script: str, limits: BuildLimits = _LIMITS) -> str:
        with closing(Build(entry, replace(sandbox, limits=limits))) as build:
            try:
                return build.run(["/bin/sh", "-c", script], build.workspace.home).output
            except OverLimitError as error:
                return error.cause.message

    def is_refused(command: str) -> bool:
        return outcome(f"({command}) > /dev/null 2>&1 || echo refused") == "refused"

    if is_refused("cat /dev/null"):
        raise SandboxError("a build cannot start a program in the sandbox")
    yield "reading a file", is_refused(f"cat {file}")
    yield "writing to a file", is_refused(f": >> {file}")
    yield "making a link", is_refused(f"ln -s {file} link || ln {file} link")
    if Path("/bin/bash").exists():
        listener = f"/dev/tcp/127.0.0.1/{canaries['tcp']}"
        yield "connecting over TCP", is_refused(f"bash -c ': > {listener}'")
    yield "starting too many processes", "processes" in outcome("sleep 1 & " * 8 + "wait")
    filling = "for n in 1 2 3 4; do head -c 500000 /dev/urandom > $n; done"
    yield "filling the disk", "wrote" in outcome(filling)
    yield "using too much time", "took" in outcome("sleep 5", _LIMITS._replace(seconds=0.1))
    left = outcome("setsid sleep 5 2> /dev/null & echo $!; sleep 0.1")
    yield "leaving a process behind", has_ended(int(left))
