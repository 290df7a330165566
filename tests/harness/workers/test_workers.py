"""Worker processes: their logs, their deaths, and that none is left behind."""

import logging
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from bj_bench.harness import run
from bj_bench.harness.workers.logs import LogSender, WorkerLog
from support.runs import COMMAND, needs_kernel, needs_posix, rows, tournament, write_config

pytestmark = pytest.mark.real_workers

SLEEP = "import threading, time; threading.Timer(50, print).start(); time.sleep(50)"
SLEEPERS = {
    "module.py": f"def decide(view): {SLEEP}",
    "a.program": f"#!/usr/bin/env python3\nprint('ready', flush=True)\n{SLEEP}",
}


def test_every_workers_log_reaches_one_file():
    log = (tournament(["cautious"], 512, workers=2).folder / "run.log").read_text()
    records = re.findall(r"(worker-\d) INFO cautious, decks (\d+) to", log)
    assert {worker for worker, _ in records} == {"worker-1", "worker-2"}
    assert sorted(int(deck) for _, deck in records) == [1, 129, 257, 385]


@needs_posix
def test_a_worker_that_dies_halfway_through_a_record_holds_nothing_up(caplog):
    ours, theirs = multiprocessing.Pipe(duplex=False)
    log = WorkerLog(ours)
    record = {"name": "bj_bench", "levelno": logging.ERROR, "msg": "%s", "args": ("whole",)}
    LogSender(theirs).handle(logging.makeLogRecord(record))
    os.write(theirs.fileno(), (1000).to_bytes(4) + b"the start of a record")
    theirs.close()
    log.close()
    assert (caplog.messages, ours.closed) == (["whole"], True)


def test_a_killed_worker_is_replaced_and_nothing_is_lost(caplog):
    def kill_the_worker(done, total):
        if done == 128:
            (worker,) = (
                child
                for child in psutil.Process().children()
                if "spawn_main" in str(child.cmdline())
            )
            worker.kill()

    config = write_config(["cautious"], 1000)
    disturbed = run(config, workers=1, progress=kill_the_worker)
    assert "its worker died; playing these decks again" in caplog.text
    assert rows(disturbed, "cautious") == rows(run(config), "cautious")


@needs_kernel
@pytest.mark.long
def test_an_honest_player_never_faults_with_four_workers_to_a_core(write):
    """It uses half of its time, so being charged for the wait would forfeit its decks."""
    source = """
        import time
        class Player:
            def __init__(self):
                until = time.process_time() + 0.01
                while time.process_time() < until:
                    pass
            def decide(self, view):
                return "stand"
    """
    entry = {"path": str(write("busy.py", source))}
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        entries = [entry | {"name": name} for name in "abcd"]
        results = tournament(entries, 100, workers=4, limits={"deck_seconds": 0.02})
    finally:
        os.sched_setaffinity(0, cores)
    assert [each.faults for each in results.players] == [0] * 4


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def is_playing(process):
    """Whether it is one of the sleepers, which show it by starting a thread."""
    with suppress(psutil.Error):
        return process.parent().parent().pid != os.getpid() and process.num_threads() == 2
    return False


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@needs_kernel
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (9, -9)])
@pytest.mark.parametrize("sleeper", SLEEPERS)
@pytest.mark.long
def test_no_process_outlives_the_harness(write, tmp_path, sent, status, sleeper):
    bot = write(sleeper, SLEEPERS[sleeper])
    command = [*COMMAND, "run", write_config([str(bot)], limits={"deck_seconds": 60})]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as harness:
        main = psutil.Process(harness.pid)
        wait_for(lambda: any(map(is_playing, main.children(recursive=True))))
        family = main.children(recursive=True)
        harness.send_signal(sent)
        _, errors = harness.communicate(timeout=30)

    assert harness.returncode == status
    assert b"Traceback" not in errors
    wait_for(lambda: all(map(is_gone, family)))
    assert not (tmp_path / "runs/config/results.json").exists()
    assert not list(tmp_path.glob("bj-bench-*"))


LOOPS = """
    import subprocess, sys
    def decide(view):
        if sys.platform != "wasi":
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(50)"])
        open("looping", "w").close()
        sum(range(2**31 - 1))  # no thread of its own could interrupt this
"""


@pytest.mark.parametrize("sandbox", ["process", pytest.param("wasm", marks=pytest.mark.wasm)])
def test_no_process_outlives_the_harness_without_the_kernels_help(write, tmp_path, sandbox):
    config = write_config([str(write("bot.py", LOOPS))], limits={"deck_seconds": 60})
    own_folder = dict.fromkeys(("TMPDIR", "TEMP"), str(tmp_path))
    command = [*COMMAND, "run", config, "--workers", "1", "--sandbox", sandbox]
    with subprocess.Popen(command, env=os.environ | own_folder) as harness:
        wait_for(lambda: any(tmp_path.glob("bj-bench-*/scratch-*/work/looping")))
        family = psutil.Process(harness.pid).children(recursive=True)
        harness.kill()
    wait_for(lambda: all(map(is_gone, family)), seconds=10)


@pytest.mark.long
def test_runs_in_threads_keep_apart_and_leave_the_process_as_it_was(write):
    script = """if True:
        import logging, multiprocessing, sys, threading
        from bj_bench.harness import run

        main, together = sys.modules["__main__"], threading.Barrier(2)
        def play(name):
            meet = lambda done, total: together.wait(60)
            run(f"{name}.yaml", out=name, workers=1, progress=meet)
        threads = [threading.Thread(target=play, args=[name]) for name in ("basic", "random")]
        [each.start() for each in threads], [each.join() for each in threads]
        assert sys.modules["__main__"] is main and logging.getLogger("bj_bench").level == 0
        multiprocessing.set_start_method("spawn")
    """
    for name in ("basic", "random"):
        write(f"{name}.yaml", f"{{decks: {{count: 5}}, players: [{name}], luck: ignore}}")
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    for name, other in (("basic", "random"), ("random", "basic")):
        log = Path(name, "run.log").read_text()
        assert f"{name}, decks 1 to 5" in log and other not in log
