"""Under `wasm` a pure-Python player plays the same games, and any other is not held to blame."""

import pytest

from bj_bench.engine.specs import SPECS
from bj_bench.harness import check, grade, play, run
from bj_bench.harness.report.grade_sheet import diagnosis
from support.runs import CAUTIOUS, NO_KERNEL, ROOT, SEED, rows, tournament, write_config

pytestmark = pytest.mark.wasm

NATIVE = "process" if NO_KERNEL else "full"
PLAYERS = {
    "counter.py": """
        def decide(view):
            tens = sum(view.unseen[rank] for rank in ("10", "J", "Q", "K"))
            return view.total < 12 + (tens / (view.cards_left + 1) < 0.3) + 5 * view.soft
    """,
    "historian.py": """
        from dataclasses import dataclass
        from fractions import Fraction

        @dataclass
        class Player:
            decisions: int = 0
            def decide(self, view):
                self.decisions += 1
                won = Fraction(sum(each.winner == "player" for each in view.history), 3)
                return "hit" if view.total < 11 + won + self.decisions % 2 else "Stand"
    """,
    "gambler.py": """
        import math, random
        def bet(view):
            return min(view.pot // 5, view.rng.randint(1, 4)) * 5
        def decide(view):
            return view.total < 12 + math.floor(random.gauss(1, 2))
    """,
    "recursive.py": """
        import functools
        @functools.cache
        def depth(n):
            return n and 1 + depth(n - 1)
        def decide(view):
            return view.total < depth(450) - 437
    """,
    "nested/src/bot.py": "decide = lambda view: view.total < 14",
    "team/player.py": """
        import json, logging, pathlib, pickle, sqlite3, tempfile
        from app import raised
        logging.basicConfig(filename="bot.log", level="INFO")
        with tempfile.TemporaryDirectory() as folder:
            sqlite3.connect(f"{folder}/q.db").execute("CREATE TABLE q (state)")
        LIMITS = json.load(open("data/límites.json")) | pickle.loads(
            (pathlib.Path(__file__).parent / "data/soft.pickle").read_bytes()
        )
        def decide(view):
            logging.info("%s", view.total)
            return view.total < raised(LIMITS["soft" if view.soft else "hard"])
    """,
}
PROGRAM = """#!/usr/bin/env python3
import sys
for line in sys.stdin:
    request, _, total, *_ = line.split() + ["0"]
    print({"start": "ready", "bet": 5}.get(request) or ("hit" if int(total) < 13 else "stand"))
    sys.stdout.flush()
"""


@pytest.mark.usefixtures("unprobed")
@pytest.mark.parametrize("rules", [*SPECS])
def test_the_same_seed_gives_the_same_games_as_a_native_process(write, rules):
    entries = {write(name, source).parts[0] for name, source in PLAYERS.items()}
    write("team/app.py", "raised = lambda limit: limit + 1")
    write("team/data/límites.json", '{"hard": 12}')
    write("team/data/soft.pickle", b"(dp0\nVsoft\np1\nI16\ns.")
    write("script.txt", PROGRAM)
    entries = [*({"path": each} for each in sorted(entries)), {"command": "python script.txt"}]
    config = write_config(entries, 200, rules=rules)
    native, wasm = (run(config, out=name, sandbox=name) for name in (NATIVE, "wasm"))

    assert wasm.sandbox == ["process", "wasm"]
    assert [each.fault_reports for each in wasm.players] == [[]] * len(entries)
    assert (wasm.folder / "decks.csv").read_bytes() == (native.folder / "decks.csv").read_bytes()


def test_the_probe_finds_a_games_state_in_globals(write):
    source = """
        seen = []
        def decide(view):
            seen.append(view.total)
            return view.total < 12 + len(seen) % 4
    """
    entries = [str(write("bot.py", source))]
    native, wasm = (tournament(entries, sandbox=name) for name in (NATIVE, "wasm"))
    assert (wasm.players[0].flags, rows(wasm, "bot")) == (["global_state"], rows(native, "bot"))


@pytest.mark.usefixtures("unprobed")
@pytest.mark.parametrize(
    ("source", "lack"),
    [
        ("import numpy", "has only Python's standard library, and the entry has no numpy.py"),
        ("import ctypes", "has no ctypes"),
        ("import threading; threading.Thread().start()", "has no threads"),
        ("def decide(view):\n if view.hand == ('K', 'Q'): import numpy\n return 0", "no numpy.py"),
        ("def decide_batch(views): return views.total < 12", "no numpy.py"),
        (None, "runs no program but a Python script"),
    ],
)
def test_an_entry_that_needs_more_did_not_play(write, source, lack):
    bot = write("bot.py", CAUTIOUS + source) if source else write("bot.exe", b"\x7fELF")
    results = tournament([str(bot), "cautious"], 100, sandbox="wasm")
    found = results.players[-1]
    assert (found.name, found.status, results.comparisons[0].test) == (
        "bot",
        "did_not_play",
        "none",
    )
    assert lack in found.fault_reports[-1].message
    assert "on Linux, or pass --sandbox process" in found.fault_reports[-1].message


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("def decide(view): return input()", "remove input()"),
        ("import multiprocessing; multiprocessing.Pool(2)", "cannot start processes"),
        ("import subprocess; subprocess.run(['true'])", "cannot start processes"),
        ("import socket; socket.socket().bind(('127.0.0.1', 0))", "cannot use the network"),
        ("import helper", "must be submitted as a folder"),
        ("open('helper.py')", "must be submitted as a folder"),
        ("open(__file__, 'a')", "can write only new ones"),
        ("def decide(view) pass", "it is run with Python 3.14"),
    ],
)
def test_common_failures_say_what_to_do(write, source, advice):
    write("helper.py", "")
    shown = play(
        ROOT / "configs/decks/deck_1.txt", write("bot.py", CAUTIOUS + source), sandbox="wasm"
    )
    assert advice in shown.faults[0][1].message
    assert 'File "bot.py", line 3' in shown.faults[0][1].traceback


@pytest.mark.usefixtures("unprobed", "hangs_end_quickly")
def test_slow_decisions_after_quick_ones_are_not_taken_for_a_hang(write):
    """One call to the guest then holds many slow decisions."""
    source = """
        import itertools, time
        calls = itertools.count()
        def decide(view):
            if 400 <= next(calls) < 405:
                time.sleep(0.2)
            return "hit" if view.total < 12 else "stand"
    """
    entries = [str(write("bot.py", source)), "cautious"]
    results = tournament(entries, 100, sandbox="wasm", limits={"deck_seconds": 0.1})
    assert rows(results, "bot") == rows(results, "cautious")


@pytest.mark.usefixtures("unprobed")
def test_memory_that_fills_up_little_by_little_is_not_taken_for_a_crash(write):
    source = """
        kept = None
        def decide(view):
            global kept
            try:
                while view.hand == ("K", "Q"):
                    kept = kept, bytes(1000)
            except MemoryError:
                pass
            return "stand"
    """
    results = tournament(
        [str(write("bot.py", source))], 30, sandbox="wasm", limits={"memory_mb": 64}
    )
    assert {fault.kind for fault in results.players[0].fault_reports} <= {"memory"}


def test_check_passes_an_honest_player(write):
    checkup = check(write("bot.py", CAUTIOUS), sandbox="wasm")
    assert checkup.passed and checkup.results.sandbox == ["process", "wasm"]


def test_python_programs_are_graded_and_others_are_told_why_not(write, monkeypatch):
    monkeypatch.setattr("bj_bench.harness.commands.grade.awkward_decks", dict)
    solution = (ROOT / "tests/harness/grading/solution.py").read_text()
    programs = [
        write("right.py", solution),
        write("raises.py", "[][1]"),
        write("compiled.exe", b"\x7fELF"),
    ]
    config = {"decks": {"count": 2, "seed": SEED}, "programs": [*map(str, programs)]}
    right, raises, compiled = grade(config, sandbox="wasm").programs
    assert (right.mistakes, right.decks_scored) == ([], 2)
    assert "exited with status 1 (IndexError)" in diagnosis(raises)
    assert "runs no program but a Python script" in diagnosis(compiled)
