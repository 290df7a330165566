"""Measuring and removing a scratch folder, whatever a player has left in it."""

import os
import subprocess
import sys
import time
from contextlib import chdir, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from bj_bench.harness.core.limits import DEFAULT_LIMITS, TICK
from bj_bench.harness.core.scratch import remove_folder, scratch_folder
from bj_bench.harness.sandbox.budget import OverLimitError
from bj_bench.harness.sandbox.native import ProcessSandbox
from bj_bench.harness.sandbox.workspace import MAX_NEW_DEPTH, Workspace
from support.runs import needs_posix, needs_sandbox, tournament

PID = os.getpid()
PAST_RECURSION = 1100  # Python allows 1,000 nested calls
TOO_DEEP = f"nested more than {MAX_NEW_DEPTH} deep"
MANY_FOLDERS = """
import os, sys
for number in range(1900):
    os.mkdir(f"folder{number}")
for request in sys.stdin:
    print("ready")
"""


def nest(folder, depth):
    with chdir(folder):
        for _ in range(depth):
            os.mkdir("d")
            os.chdir("d")
        Path("file").touch()


@pytest.fixture
def entry(tmp_path):
    (folder := tmp_path / "run" / "entry").mkdir(parents=True)
    (folder / "player.log").touch()
    return folder


@pytest.fixture
def stale_listings(monkeypatch):
    """As on Windows, a listing gives the size that an open file had when it was opened."""
    scandir, empty = os.scandir, SimpleNamespace(st_size=0)

    @contextmanager
    def stale_scandir(folder):
        with scandir(folder) as entries:
            yield [
                SimpleNamespace(path=each.path, is_dir=each.is_dir, stat=lambda **_: empty)
                for each in entries
            ]

    @contextmanager
    def patched():
        with monkeypatch.context() as patch:
            patch.setattr(os, "scandir", stale_scandir)
            patch.setattr(Workspace, "_deleted_sizes", lambda *_: [])
            yield

    return patched


def test_a_file_that_is_still_open_is_measured(entry, stale_listings):
    workspace = Workspace(entry, 1, links=False)
    with (workspace.mirror_of(entry) / "player.log").open("wb", 0) as log, stale_listings():
        assert workspace.is_untouched(PID)
        log.write(bytes(2 * 2**20))
        assert not workspace.is_untouched(PID)
        with pytest.raises(OverLimitError, match="wrote more than 1 MB"):
            workspace.check(PID)


@pytest.mark.parametrize("links", [pytest.param(True, marks=needs_posix), False])
def test_only_the_depth_of_new_folders_is_limited(entry, links):
    nest(entry, 3)
    for number in range(MAX_NEW_DEPTH):  # so that the quick look goes on as far as the limit
        (entry / str(number)).touch()
    workspace = Workspace(entry, 1, links=links)
    own = workspace.mirror_of(entry / "d/d/d")
    nest(own, MAX_NEW_DEPTH)
    workspace.check(PID)

    nest(own.joinpath(*"d" * MAX_NEW_DEPTH), 1)
    assert not workspace.is_untouched(PID)
    with pytest.raises(OverLimitError, match=TOO_DEEP) as raised:
        workspace.check(PID)
    assert raised.value.cause.kind == "scratch"
    assert "limit" not in raised.value.cause.details  # raising scratch_mb would not help


@needs_posix
def test_deep_folders_are_refused_unread_and_then_removed(entry, monkeypatch):
    workspace, listed, scandir = Workspace(entry, 64), [], os.scandir
    nest(workspace.home, PAST_RECURSION)
    monkeypatch.setattr(os, "scandir", lambda folder: listed.append(folder) or scandir(folder))
    with pytest.raises(OverLimitError, match=TOO_DEEP):
        workspace.check(PID)
    assert len(listed) < 2 * MAX_NEW_DEPTH
    workspace.remove()
    assert [*entry.parent.iterdir()] == [entry]


@needs_posix
def test_removal_opens_locked_folders_and_follows_no_link(entry, tmp_path):
    (kept := tmp_path / "kept" / "inner").mkdir(parents=True)
    (entry / "link").symlink_to(kept.parent)
    nest(entry, 2)
    (entry / "d").chmod(0)
    remove_folder(entry)
    assert kept.exists() and not entry.exists()


@needs_posix
def test_a_runs_folder_is_removed_at_any_depth():
    with scratch_folder() as folder:
        nest(folder, PAST_RECURSION)
    assert not folder.exists()


@needs_posix
def test_a_runs_folder_is_removed_at_any_depth_after_a_kill():
    script = """if True:
        from bj_bench.harness.core.scratch import scratch_folder
        with scratch_folder() as folder:
            print(folder, flush=True)
            input()
    """
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as run:
        nest(folder := Path(run.stdout.readline().strip()), PAST_RECURSION)
        run.kill()
        run.wait()
    deadline = time.monotonic() + 20
    while folder.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not folder.exists()


@needs_sandbox
@pytest.mark.usefixtures("unprobed")
def test_a_player_that_nests_folders_has_a_scratch_fault(write):
    source = """
        import os, time
        def decide(view):
            if not os.path.exists("d"):
                os.makedirs("d/" * 40)
            time.sleep(0.12)
            return "stand"
    """
    results = tournament([str(write("bot.py", source))], 1)
    (fault,) = results.players[0].fault_reports
    assert fault.kind == "scratch" and TOO_DEEP in fault.message


@pytest.fixture
def in_memory():
    """Some disks take seconds to remove many folders."""
    with TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as folder:
        yield Path(folder)


@needs_posix
def test_a_player_is_not_starved_by_the_measuring_of_its_many_folders(in_memory, monkeypatch):
    (entry := in_memory / "entry").mkdir()
    clock, measurements, check = SimpleNamespace(now=0.0), [], Workspace.check

    def slow_check(workspace, pid):
        check(workspace, pid)
        measurements.append(clock.now)
        clock.now += 3 * TICK

    frozen = SimpleNamespace(monotonic=lambda: clock.now, sleep=time.sleep)
    monkeypatch.setattr("bj_bench.harness.sandbox.child.time", frozen)
    monkeypatch.setattr(Workspace, "check", slow_check)
    sandbox = ProcessSandbox().prepared()
    process = sandbox.spawn([entry], DEFAULT_LIMITS, games=1, output=bytearray(), launches=True)

    def answer_some_requests():
        for _ in range(3):
            process.exchange(b"ready?\n", lambda chunk: chunk.endswith(b"\n"), lambda: None)

    with closing(process):
        process.become([sys.executable, "-ISuc", MANY_FOLDERS], entry)
        answer_some_requests()
        assert len([*process.workspace.mirror_of(entry).glob("folder*")]) == 1900
        for ticks in (1, 2):  # the player gets a whole tick after each measurement
            clock.now += TICK
            answer_some_requests()
            assert len(measurements) == ticks
