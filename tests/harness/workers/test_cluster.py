"""Runs on a real Dask cluster, on the loopback address."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from bj_bench.engine import InputError, Rules
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.harness import run
from bj_bench.harness.entrants.code import take_code
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.sandbox.native import KernelSandbox
from bj_bench.harness.workers.remote import packed_files, run_remotely, source_hash
from support.runs import BOTS, CAUTIOUS, ROOT, SEED, bj_bench_process, needs_kernel, write_config

distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")
pytestmark = [needs_kernel, pytest.mark.long]

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PROGRAM = """#!/usr/bin/env python3
import sys
for line in sys.stdin:
    request, _, total, *_ = line.split()
    print("ready" if request == "start" else "hit" if int(total) < 14 else "stand", flush=True)
"""


@pytest.fixture
def cluster(tmp_path_factory):
    """A scheduler's address, a client of it, and its two workers' processes."""
    with ExitStack() as stack:

        def start(*words):
            command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = subprocess.Popen(command, cwd=tmp_path_factory.mktemp("machine"), **quiet)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        start("scheduler", "--port", str(port))
        address = f"tcp://127.0.0.1:{port}"
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        client = stack.enter_context(distributed.Client(address, timeout=60, set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        yield address, client, workers


def test_a_cluster_that_loses_a_worker_gives_the_local_results(write, cluster):
    address, client, workers = cluster
    write("entries/team/limit.txt", "15")
    write("entries/team/player.py", CAUTIOUS.replace("12", "int(open('limit.txt').read())"))
    write("entries/program", PROGRAM)
    write("entries/nosy.py", f"open({str(write('canary.txt', 'canary').resolve())!r})")
    players = [
        "random",
        "entries/*",
        str(BOTS / "raises.py"),
        str(ROOT / "configs/charts/casino.csv"),
    ]
    config = write_config(players, 500)
    local = run(config, out="local")
    assert "PermissionError" in local.players[-1].fault_reports[0].message

    def progress(done, total):
        if done > total / 3:
            workers[0].kill()
            workers[0].wait()

    away = run(config, out="away", scheduler=address, progress=progress)
    assert workers[0].returncode == -signal.SIGKILL
    for name in ("results.json", "decks.csv", "transcripts/deck_100.txt"):
        assert (away.folder / name).read_bytes() == (local.folder / name).read_bytes()

    casino = {"players": ["random", "hi_lo", "entries/team"], "transcripts": 1}
    casino["rules"] = {"preset": "casino", "penetration": 0.05}
    casino["decks"] = {"count": 1100, "seed": SEED}
    local, away = run(casino), run(casino, scheduler=address)
    assert [each.faults for each in away.players] == [0, 0, 0]
    for name in ("results.json", "decks.csv", "transcripts/deck_1.txt"):
        assert (away.folder / name).read_bytes() == (local.folder / name).read_bytes()

    def lose_landlock():
        from bj_bench.harness.runtime import landlock

        landlock.abi_version = lambda: 0

    client.run(lose_landlock)
    with pytest.raises(InputError, match=r"a worker on .* refuses: .* no Landlock"):
        run(config, scheduler=address)


def test_an_address_where_nothing_listens_is_bad_input(monkeypatch):
    monkeypatch.setattr("bj_bench.harness.workers.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            run(write_config(["cautious"]), scheduler=f"127.0.0.1:{closed.getsockname()[1]}")


def test_an_address_of_no_known_kind_is_refused_with_one_line():
    done = bj_bench_process("run", write_config(["cautious"]), "--scheduler", "nonsense://here")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "unknown address scheme 'nonsense'" in done.stderr


def test_a_packed_submission_needs_nothing_from_the_disk_that_it_came_from(write):
    Path("scratch").mkdir()
    taken = take_code(write("program", PROGRAM), Path("scratch"))
    decks = shuffled_decks("1", range(3))
    job = Job(
        Entrant("bot", "program", taken), decks, Rules(), sandbox=KernelSandbox(), logs_wanted=3
    )
    packed = packed_files(taken.submission)
    shutil.rmtree("scratch")
    os.remove("program")
    played = run_remotely(job, packed, source_hash())
    assert (played.faults, all(played.logs)) == ([], True)
    with pytest.raises(InputError, match="another version of bj-bench"):
        run_remotely(job, packed, "other")
