"""Running tournaments, and reading what they leave."""

import csv
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml
from typer.testing import CliRunner

from bj_bench.harness import run
from bj_bench.harness.cli.app import app
from bj_bench.harness.sandbox.native import KernelSandbox
from bj_bench.harness.sandbox.wasm import WasmSandbox

ROOT = Path(__file__).resolve().parents[2]
BOTS = ROOT / "tests" / "support" / "bots"
COMMAND = [sys.executable, "-m", "bj_bench.harness"]
SEED = "a seed that is long enough to draw no warning"
CAUTIOUS = 'def decide(view):\n    return "hit" if view.total < 12 else "stand"\n'

UNDER_WINE = "WINEPREFIX" in os.environ
NO_KERNEL = KernelSandbox.missing()
needs_sandbox = pytest.mark.skipif(
    bool(NO_KERNEL and WasmSandbox.missing()), reason=f"{NO_KERNEL}, and {WasmSandbox.missing()}"
)
needs_kernel = pytest.mark.skipif(bool(NO_KERNEL), reason=str(NO_KERNEL))
with_native_players = pytest.mark.usefixtures("native_players")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, links or file modes")
in_each_sandbox = pytest.mark.parametrize(
    "sandbox",
    [pytest.param("full", marks=needs_kernel), pytest.param("wasm", marks=pytest.mark.wasm)],
)


def write_config(players, count=5, **keys):
    config = {"decks": {"count": count, "seed": SEED}, "players": players, **keys}
    Path("config.yaml").write_text(yaml.safe_dump(config))
    return "config.yaml"


def tournament(players, count=5, *, workers=None, sandbox="full", **keys):
    return run(write_config(players, count, **keys), workers=workers, sandbox=sandbox)


def bj_bench(*arguments, input=None):
    """Run a command in this process."""
    with patch.object(sys, "argv", ["__main__.py"]):
        done = CliRunner().invoke(app, [*map(str, arguments)], input, catch_exceptions=False)
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)


def bj_bench_process(*arguments, **options):
    """The same in a process of its own, for tests of what a process can see or do."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


def player(results, name):
    (found,) = (each for each in results.players if each.name == name)
    return found


def rows(results, name):
    """One player's rows of decks.csv, less its name."""
    with (results.folder / "decks.csv").open(newline="", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if row.pop("player") == name]


def transcripts(results):
    return {file.name: file.read_bytes() for file in (results.folder / "transcripts").iterdir()}


def with_slashes(message):
    """As it reads on any system but Windows, whose paths have backslashes."""
    return str(message).replace(os.sep, "/")
