"""Scratch space takes ordinary files, is a process's own, and is capped. No test writes 10 MB."""

import os
from pathlib import Path

import pytest

from support.runs import CAUTIOUS, needs_kernel, needs_sandbox, player, tournament

pytestmark = [needs_sandbox, pytest.mark.usefixtures("unprobed")]

ORDINARY = """
import logging, os, pathlib, shelve, sqlite3, tempfile
assert not os.path.exists("data/new.txt") and not os.listdir(os.path.expanduser("~"))
assert open("data/limit.txt").read() == "12"
pathlib.Path("data/new.txt").touch()
logging.basicConfig(filename="bot.log", filemode="w")
os.makedirs(cache := os.path.expanduser("~/.cache/bot"))
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
    open(f"{folder}/part", "w").close()
    os.replace(f"{folder}/part", f"{folder}/whole")
with sqlite3.connect(f"{cache}/q.db") as database:
    database.execute("CREATE TABLE q (state)")
"""
MEGABYTE = "file = open(f'{n}', 'wb+', 0); file.write(bytes(2**20))"
MAP = "ctypes.CDLL(None).mmap(None, ctypes.c_long(1), 1, 1, file.fileno(), ctypes.c_long(0))"
EXCESSES = {
    "files": (4, MEGABYTE, "wrote more than 2 MB"),
    "deleted files": (4, f"{MEGABYTE}; os.remove(f'{{n}}'); kept.append(file)", "wrote more"),
    "mapped files": (4, f"{MEGABYTE}; {MAP}; os.remove(f'{{n}}'); file.close()", "wrote more"),
    "unnamed files": (4, "kept += [tempfile.TemporaryFile()]; kept[n].truncate(2**20)", "wrote"),
    "empty files": (2100, "open(f'{n}', 'w').close()", "made more than 2,000 files"),
    "deep folders": (1200, "os.mkdir('deep'); os.chdir('deep')", "cannot be listed"),
}


@pytest.fixture(autouse=True)
def leaves_nothing_behind(monkeypatch):
    """Each process's folder goes with it, and not only at the end of the run."""
    from bj_bench.harness.sandbox.child import ChildProcess

    close, left = ChildProcess._release, []

    def close_and_look(process):
        close(process)
        left.append(os.path.exists(process.workspace.root))

    monkeypatch.setattr(ChildProcess, "_release", close_and_look)
    yield
    assert left and not any(left)


def test_each_process_starts_afresh_and_writes_as_programs_do(write):
    write("bot/data/limit.txt", "12")
    write("bot/player.py", ORDINARY + CAUTIOUS)
    entries = [{"path": "bot", "name": name} for name in ("first", "second")]
    assert [each.fault_reports for each in tournament(entries).players] == [[], []]
    assert sorted(each.name for each in Path("bot").rglob("*")) == [
        "data",
        "limit.txt",
        "player.py",
    ]


@needs_kernel
@pytest.mark.parametrize("excess", EXCESSES)
def test_too_much_is_stopped(write, excess):
    times, step, message = EXCESSES[excess]
    write(
        "bot.py",
        f"import ctypes, os, tempfile\nkept = []\nfor n in range({times}): {step}\n{CAUTIOUS}",
    )
    limits = {"scratch_mb": 2 if times == 4 else 64}
    (fault,) = tournament(["bot.py"], limits=limits).players[0].fault_reports
    assert message in fault.message


def test_writing_for_many_games_at_once_is_no_fault_but_for_one_game_it_is(write):
    source = """
        import tempfile, time
        class Player:
            def __init__(self, kilobytes):
                for _ in range(2):
                    tempfile.NamedTemporaryFile(delete=False).truncate(kilobytes * 512)
                time.sleep(0.12 if kilobytes > 1024 else 0.01)
            def decide(self, view):
                return "stand"
    """
    entry = {"path": str(write("bot.py", source)), "sweep": {"kilobytes": [40, 1500]}}
    results = tournament([entry], 40, limits={"scratch_mb": 1, "faults": 1})
    assert player(results, "bot kilobytes=40").fault_reports == []
    assert [each.kind for each in player(results, "bot kilobytes=1500").fault_reports] == [
        "scratch"
    ]
