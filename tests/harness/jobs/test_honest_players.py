"""An honest player is not blamed for the length of a run, or for our own doings."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

from bj_bench.engine import Rules
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.harness.commands.show import replay
from bj_bench.harness.core.limits import Limits
from bj_bench.harness.entrants.code import take_code
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.sandbox.clock import Clock
from bj_bench.harness.sandbox.grants import Grants
from bj_bench.harness.sandbox.native import KernelSandbox
from bj_bench.harness.sandbox.process import SandboxError
from bj_bench.harness.seats.seat import PlayMode
from bj_bench.harness.store.saved import load_results
from support.pages import rendered_markdown
from support.runs import (
    CAUTIOUS,
    SEED,
    bj_bench,
    needs_kernel,
    needs_sandbox,
    rows,
    tournament,
    with_native_players,
)

pytestmark = needs_sandbox

COUNTS_IN_A_GLOBAL = """
calls = 0
def decide(view):
    global calls
    calls += 1
    return "hit" if view.total < 12 + calls % 3 else "stand"
"""


@pytest.mark.usefixtures("unprobed")
@pytest.mark.long
def test_a_rare_exception_costs_its_own_decks_however_long_the_run(write):
    source = CAUTIOUS.replace(
        "    return", "    assert view.hand != ('2', '3') or view.up_card != 'A'\n    return"
    )
    results = tournament([str(write("bot.py", source))], 8000, luck="ignore", transcripts=0)
    (bot,) = results.players
    assert (bot.flags, bot.faults > 10, bot.played > 4.2) == ([], True, True)
    assert sum(row["fault"] == "exception" for row in rows(results, "bot")) == bot.faults
    assert replay(results.folder, bot.fault_reports[-1].deck)[0].fault == bot.fault_reports[-1]


def reimported(write, source, decks, **limits):
    entrant = Entrant("bot", "bot.py", take_code(write("bot.py", source), Path()))
    mode, sandbox = PlayMode(lockstep=False, reimport=True), KernelSandbox().prepared()
    decks = shuffled_decks(SEED, range(decks))
    return Job(entrant, decks, Rules(), mode=mode, limits=Limits(**limits), sandbox=sandbox)()


@needs_kernel
def test_each_import_frees_the_last(write):
    source = "class Table: data = bytes(100 * 2**20)" + COUNTS_IN_A_GLOBAL
    assert reimported(write, source, 12, memory_mb=180).faults == []


@with_native_players
def test_imports_after_the_first_are_charged(write):
    source = "import time; time.sleep(0.2)" + COUNTS_IN_A_GLOBAL
    assert reimported(write, source, 1, deck_seconds=0.1).faults == []
    faults = reimported(write, source, 12, deck_seconds=0.02).faults
    assert {fault.kind for fault in faults} == {"time"} and 1 < faults[0].deck < 5
    assert "to start it anew for each game" in faults[0].message


@pytest.mark.parametrize(
    ("status", "charged"), [("running", 0), ("sleeping", 10), ("disk-sleep", 0.5)]
)
def test_waiting_for_a_core_is_free(status, charged):
    idle = SimpleNamespace(user=0, system=0)
    process = SimpleNamespace(status=lambda: status, cpu_times=lambda: idle, threads=list)
    with patch("psutil.Process", lambda _: process), patch("psutil.LINUX", True):
        clock = Clock(0)
        for _ in range(200):
            clock.read(clock.idle_share())
    assert clock.seconds == pytest.approx(charged)


@with_native_players
@pytest.mark.usefixtures("unprobed")
@pytest.mark.parametrize("python", ["python", sys.executable])
def test_a_python_program_runs_in_our_environment(write, python):
    write("bot.txt", "import numpy, sys; print('ready', flush=True); input()\n" + STANDS)
    (bot,) = tournament([{"command": [python, "bot.txt"]}], 1).players
    assert bot.fault_reports == []


STANDS = "for _ in sys.stdin: print('stand', flush=True)"


@needs_kernel
def test_a_file_system_that_defeats_the_grants_is_not_blamed_on_the_player(write, monkeypatch):
    """Such a file system is stood in for by a sample that was never granted."""
    refused = str(write("library.py", "").resolve())
    monkeypatch.setattr(Grants, "samples", [refused])
    with pytest.raises(
        SandboxError, match=rf"cannot be read in the sandbox.*/mnt/c.*{refused[:20]}"
    ):
        tournament([str(write("bot.py", CAUTIOUS))])
    done = bj_bench("doctor")
    assert done.returncode == 1 and "/mnt/c" in done.stdout


@needs_kernel
def test_every_granted_file_system_has_a_sample():
    granted = KernelSandbox().prepared().for_modules
    devices = [os.stat(file).st_dev for file in granted.samples]
    assert len(set(devices)) == len(devices)
    assert {os.stat(each.__file__).st_dev for each in (os, np)} <= set(devices)


@pytest.mark.usefixtures("unprobed")
def test_a_repeated_deck_is_one_piece_of_evidence(write):
    lucky = ";".join(["A", "2", "K", "3"] * 4 + [*"456789JQ", "10"] * 4)
    write("decks.txt", f"{lucky}\n" * 60)
    players = ["threshold", str(write("bot.py", CAUTIOUS))]
    results = tournament(players, decks={"files": "decks.txt"}, luck="show")
    assert (results.decks["count"], results.distinct_decks) == (60, 1)
    assert ([each.flags for each in results.players], results.comparisons[0].p) == ([[], []], 1)
    assert len(rows(results, "bot")) == 60

    warning = "decks.txt, line 2: the same deck as decks.txt, line 1"
    assert results.warnings[0].startswith(warning) and load_results(results.folder) == results
    assert warning in rendered_markdown(results).text
    for name in ("report.html", "junit.xml"):
        assert warning in (results.folder / name).read_text("utf-8")
    shown = bj_bench("run", "config.yaml")
    assert warning not in shown.stdout and warning in shown.stderr


@pytest.mark.usefixtures("unprobed")
def test_stacked_decks_are_not_blamed_on_a_submitted_player(write):
    write("deck.txt", "A;2;K;3;" * 100)
    results = tournament(["basic", str(write("bot.py", CAUTIOUS))], decks={"files": "deck.txt"})
    assert all("unfair_decks" in each.flags and each.status == "ranked" for each in results.players)
