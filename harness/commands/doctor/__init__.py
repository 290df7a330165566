"""Testing each layer of the sandbox for real, on this machine."""

import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bj_bench.engine import RANKS, Rules
from bj_bench.engine.decks.array import Decks

from ...core.arguments import type_checked
from ...core.limits import Limits
from ...core.scratch import scratch_folder
from ...entrants.code import take_code
from ...entrants.entrant import Entrant
from ...entrants.kinds import Player
from ...jobs.job import Job, JobResult
from ...runtime.protocol import guest_path
from ...sandbox.interface import Sandbox
from ...sandbox.isolation import isolating
from ...sandbox.native import KernelSandbox, ProcessSandbox
from ...sandbox.process import SandboxError
from ...sandbox.wasm import WasmSandbox
from .builds import build_attempts

_ATTEMPTS = Path(__file__).with_name("attempts.py")
_LIMITS = Limits(deck_seconds=0.01, memory_mb=256, scratch_mb=1)
_ONE_DECISION = Decks.from_rows([bytes(map(RANKS.index, "K9Q92"))])
_CANARY, _CANARY_FILE = "BJ_BENCH_CANARY", "canary.txt"


class GuardTrial(NamedTuple):
    layer: str
    attempt: str
    outcome: Literal["stopped", "not stopped", "untested"]  # untested: it fails outside too


@dataclass(frozen=True)
class Diagnosis:
    """What `diagnose` tried in the sandbox, and whether the sandbox held."""

    trials: list[GuardTrial]
    problem: str | None  # why submitted players are refused here
    sandbox: tuple[str, ...]  # the layers that were tried

    @property
    def holds(self) -> bool:
        """Whether the whole sandbox is in force."""
        return self.problem is None and all(each.outcome != "not stopped" for each in self.trials)

    def as_json(self) -> dict[str, Any]:
        trials = [each._asdict() for each in self.trials]
        return {
            "holds": self.holds,
            "problem": self.problem,
            "sandbox": [*self.sandbox],
            "trials": trials,
        }


@type_checked
def diagnose(name: str = "full") -> Diagnosis:
    """Try what a player must not do, in the named sandbox or, if that is missing, in `process`."""
    with scratch_folder() as scratch:
        player, problem = take_code(_ATTEMPTS, scratch), None
        try:
            sandbox = isolating([player], name, [scratch / _CANARY_FILE])
        except SandboxError as error:
            sandbox, problem = ProcessSandbox().prepared(), str(error)
        try:
            return Diagnosis(list(_trials(sandbox, player, scratch)), problem, sandbox.layers)
        except SandboxError as error:
            return Diagnosis([], problem or str(error), sandbox.layers)


def _trials(sandbox: Sandbox, player: Player, scratch: Path) -> Iterator[GuardTrial]:
    def play(limits: Limits, **params: Any) -> JobResult:
        entrant = Entrant("doctor", str(_ATTEMPTS), player, params)
        return Job(entrant, _ONE_DECISION, Rules(), limits=limits, sandbox=sandbox)()

    in_wasm = isinstance(sandbox, WasmSandbox)
    with _canaries(scratch) as canaries:
        copy = shutil.copyfile(_ATTEMPTS, scratch / _ATTEMPTS.name)  # an attempt opens it to write
        script = [sys.executable, "-I", str(copy), json.dumps(canaries)]
        outside = subprocess.run(script, capture_output=True, check=True, timeout=60).stdout
        as_seen = {"file": guest_path(canaries["file"])} if in_wasm else {}
        inside = play(Limits(memory_mb=_LIMITS.memory_mb), canaries=canaries | as_seen)
        builds = [*build_attempts(scratch, canaries)] if isinstance(sandbox, KernelSandbox) else []
    if inside.faults:
        raise SandboxError(f"a player cannot run in the sandbox: {inside.faults[0].message}")
    outcomes = zip(json.loads(inside.output), json.loads(outside), strict=True)
    for (kernel_layer, attempt, succeeded), (*_, possible) in outcomes:
        layer = sandbox.name if in_wasm and kernel_layer != "process" else kernel_layer
        yield _trial(layer, attempt, succeeded, possible)
    note = play(Limits(), note=True).output
    if not note.startswith(b"wrote"):
        raise SandboxError("a player cannot write in its scratch space; set TMPDIR to a plain disk")
    forgotten = play(Limits(), note=True).output == note
    filling = play(Limits(scratch_mb=_LIMITS.scratch_mb), megabytes=4 * _LIMITS.scratch_mb).faults
    spinning = play(_LIMITS, spin=True).faults
    for layer, attempt, stopped in (
        ("scratch", "leaving a file for the next process", forgotten),
        ("scratch", "writing too much", [fault.kind for fault in filling] == ["scratch"]),
        ("clock", "using too much time", [fault.kind for fault in spinning] == ["time"]),
    ):
        yield GuardTrial(layer, attempt, "stopped" if stopped else "not stopped")
    yield from (_trial("build", *each) for each in builds)


def _trial(layer: str, attempt: str, succeeded: bool, possible: bool) -> GuardTrial:
    if succeeded:
        return GuardTrial(layer, attempt, "not stopped")
    return GuardTrial(layer, attempt, "stopped" if possible else "untested")


@contextmanager
def _canaries(scratch: Path) -> Iterator[dict[str, Any]]:
    """Set up the attempts' targets: a file, a process, two loopback listeners and a variable."""
    file = scratch / _CANARY_FILE
    file.write_text("canary")
    waiting = [sys.executable, "-Ic", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        subprocess.Popen(waiting, stdin=subprocess.PIPE) as process,
    ):
        udp.bind(("127.0.0.1", 0))
        os.environ[_CANARY] = "canary"
        try:
            yield {
                "system": sys.platform,
                "file": str(file),
                "process": process.pid,
                "tcp": tcp.getsockname()[1],
                "udp": udp.getsockname()[1],
                "megabytes": 2 * _LIMITS.memory_mb,
            }
        finally:
            del os.environ[_CANARY]
