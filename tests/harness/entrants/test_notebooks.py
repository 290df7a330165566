"""A notebook means what it does in IPython, and plays only if no cell that it needs has failed."""

import hashlib
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bj_bench.harness import grade
from bj_bench.harness.entrants.intake import Intake
from bj_bench.harness.entrants.search import find_player
from bj_bench.harness.runtime.exceptions import FaultError
from bj_bench.harness.runtime.loader import forget_submission, import_submission
from support.runs import ROOT, needs_sandbox, player, rows, tournament
from support.uploads import notebook, stands_on

DECIDE = stands_on("N")
FROM_A_TABLE = "T = {'n': 13}\n" + stands_on("T['n']")
FAILS = "1 / 0\n"


@pytest.fixture
def take(write):
    def take(*cells):
        Path("scratch").mkdir(exist_ok=True)
        return Intake(Path("scratch")).take(write("a.ipynb", notebook(*cells).encode()))

    return take


@pytest.fixture
def load(take, monkeypatch):
    """Run cells in this process, and return the total that they stand on, and the notes."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(os, "environ", {**os.environ})

    def load(*cells):
        copy = str(take(*cells).submission.copy)
        try:
            module, notes = import_submission(copy)
        finally:
            forget_submission(copy)
            forget_submission(os.getcwd())
        moves = [module.decide(SimpleNamespace(total=total)) for total in range(23)]
        return moves.index("stand"), notes

    return load


@pytest.mark.parametrize(
    "cells",
    [
        ["%time N = 13"],
        ["time N = 13"],
        ["N = %time 6 + 7"],
        ["config = %time 13", "N = config"],
        ["for n in [13]:\n    %time N = n"],
        ["%prun -s time N = 13"],
        ["%%time\n%time N = 13"],
        ["\n%%capture out\nN = 20 \\\n  % 7 + 7"],
        ["get_ipython().run_line_magic('time', 'N = 13')"],
        ["  N = 13\n  display(N)"],
        [">>> N = 13"],
        ["pwd", "ls -l", "pip install x", "%matplotlib inline\nN = 13\nlen?"],
        ["if N:\n    !pip install x \\\n  y\npip install z\nN = 12 + (N != 1)"],
        ['N = 8 + len("""\n%s!\n""")'],
        ["from __future__ import annotations", "def f(x: Later): return 13", "N = f(1)"],
        ["import asyncio\nN = await asyncio.sleep(0.001, 13)"],
        ["%%writefile requirements.txt\nnumpy>=1", "N = 13"],
        [
            "%%writefile n.txt\n10",
            "%%writefile -a n.txt\n3",
            "with open('n.txt') as f: N = sum(map(int, f))",
        ],
        ["N = 13", "%%writefile other.py\nN = 15", "import other"],
        ["N = 13", "%%python\nN = 15"],
        ["%%writefile h.py\nM = 6\n", "%%writefile -a h.py\nM += 7", "from h import M as N"],
        ["%%writefile h.py\nif __name__ == '__main__': N = 13", "%run h.py"],
        ["%env N=13", "import os\nN = int(os.environ['N'])"],
        ["if __name__ == '__main__':\n    N = 13"],
        ["N = 13\nif __name__ == '__main__':\n    decide(input())"],
    ],
)
def test_it_means_what_it_does_in_ipython(load, cells):
    assert load("N = 21", DECIDE, *cells) == (13, [])


@pytest.mark.parametrize(
    ("cell", "note"),
    [
        ("%%bash\npython train.py", "has '%%bash', which is not run."),
        ("!python train.py", "has '!python train.py', which is not run."),
        ("!echo 1 > n.txt", "has '!echo 1 > n.txt', which is not run."),
        ("files = !ls", "has '!ls', which is not run."),
        ("%timeit T = 1", "has '%timeit T = 1', which is not run."),
        (FAILS, "fails (ZeroDivisionError: division by zero), but is not needed."),
        ("raise SystemExit", "fails (SystemExit), but is not needed."),
    ],
)
def test_what_is_left_out_is_noted(load, cell, note):
    assert load(FROM_A_TABLE, cell) == (13, [f"Code cell 2 {note}"])


@pytest.mark.parametrize(
    "leftover",
    [
        "print(decide(None))",
        "view = unknown()\nprint(decide(view))",
        "this is not Python",
        "plot_policy(T)",
        "import seaborn_that_is_missing",
        "from matplotlib.absent import pyplot as plt\nfig, ax = plt.subplots()\nax.plot(T)",
        FAILS + "import pandas as pd\ntable = pd.DataFrame(T)\ntable.transpose().style.apply(T)",
        FAILS + "rows = []\nfor key, value in T.items():\n    rows.append(T[key])",
        FAILS + "def show(table):\n    T = 1\n    print(table)\nshow(T)",
        FAILS + "mine = [T for T in range(3)]",
    ],
)
def test_a_leftover_cell_may_fail(load, leftover):
    limit, (note,) = load(FROM_A_TABLE, leftover)
    assert limit == 13 and note.startswith("Code cell 2 fails (")


@pytest.mark.parametrize(
    "cells",
    [
        [FAILS + "N = 15", "N = 13", DECIDE],
        ["def decide(view)\n    return 1", "N = 13", DECIDE],
        [f"N = 13\n{DECIDE}decide(None)"],
        ["import absent\nfrom math import floor", "N = floor(13.5)", DECIDE],
    ],
)
def test_a_failure_that_leaves_nothing_missing(load, cells):
    limit, (note,) = load(*cells)
    assert limit == 13 and note.startswith("Code cell 1 fails (")


@pytest.mark.parametrize(
    "needed",
    [
        "T = absent()",
        "T = !cat table.txt",
        "T['n'] = 15 15",
        "def decide(view)\n    return 1",
        "import absent\nT['n'] = 15",
        "from absent import *",
        "%run absent.py",
        "for T in [1]:\n    1 / 0",
        *(
            FAILS + change
            for change in [
                "T['n'] += 1",
                "T.update(n=15)",
                "del T['n']",
                "same = T\nsame.clear()",
                "for table in [T]:\n    table['n'] = 15",
                "def train():\n    global T\n    T = {}\ntrain()",
                "def step(): T['n'] = 1\ndef train(): step()\nwins = train()",
                "def train(table):\n    row = table\n    row['n'] = 15\ntrain(T)",
                "box = {'t': T}\nbox['t']['n'] = 15",
                "def step(): T.clear()\nsteps = [step]\nfor each in steps: each()",
                "def table(): return T\ntable()['n'] = 15",
                "class A:\n def __init__(s, t): s.t = t\n def fit(s): s.t['n'] = 1\nA(T).fit()",
                "import tuner\ntuner.tune(T)",
                "globals()['T'] = {}",
                "def bet(view): return 10",
                "%time T = {}",
            ]
        ),
    ],
)
def test_a_needed_cell_may_not_fail(load, needed):
    with pytest.raises(FaultError, match=r"^code cell 2 is needed, and fails with "):
        load(FROM_A_TABLE, needed)


def test_a_cell_is_needed_through_later_ones(load):
    with pytest.raises(FaultError, match="code cell 2 is needed") as raised:
        load("best = 21", "\n%matplotlib inline\n" + FAILS + "best = 13", "N = best", DECIDE)
    assert 'a.ipynb, code cell 2", line 3, in <module>\n    1 / 0' in raised.value.cause.traceback


def test_what_is_captured_is_not_printed(load, capsys):
    load(FROM_A_TABLE, "%%capture\nprint(1)", "print(2)")
    assert capsys.readouterr().out == "2\n"


def test_every_cell_is_needed_if_they_are_too_tangled_to_follow(load):
    calls = "".join(f"def f{at}(): f{at + 1}()\n" for at in range(600)) + "f600 = int\nf0()"
    assert load(FROM_A_TABLE, calls) == (13, [])
    with pytest.raises(FaultError, match="code cell 3 is needed"):
        load(FROM_A_TABLE, calls, FAILS)


def test_a_player_that_is_only_written_to_a_file(load):
    assert load("%%writefile bot.py\nN = 13\n" + DECIDE, "N = 21") == (
        13,
        ["The notebook takes decide from code cell 1, as bot.py."],
    )


def test_a_player_under_another_name_has_needs_too(load):
    with pytest.raises(FaultError, match="code cell 3 is needed"):
        load("N = 21", DECIDE.replace("decide", "choose"), FAILS + "N = 13")


def test_the_hash_is_the_releases_unless_they_misread_it(take):
    released = f"pass\nN = 13\n\n{DECIDE}\n".replace("\n", os.linesep)
    assert take("!ls\nN = 13", DECIDE).sha256() == hashlib.sha256(released.encode()).hexdigest()
    assert take("%time N = 13", DECIDE).sha256() != take("%time N = 14", DECIDE).sha256()


def test_a_cell_of_an_unknown_type_is_not_dropped(write):
    file = write("a.ipynb", notebook(DECIDE).replace('"code"', '"Code"').encode())
    assert "save it again" in Intake(Path()).take(file).reason


def test_a_cell_that_would_take_long_to_read_is_refused(take):
    assert "too many magics in long cells" in take("!ls\n" * 2000).reason


def test_a_player_under_another_name_is_found_past_magics_and_prose(write):
    cells = ["files = !ls", "my notes, in a code cell", DECIDE.replace("decide", "choose")]
    write("entry/a.ipynb", notebook(*cells).encode()), write("entry/plots.py", "import math")
    assert find_player(Path("entry")).path == Path("entry/a.ipynb")


def test_the_notes_reach_the_results_from_the_sandbox(write):
    cells = ["%%writefile h.py\nM = 12", "import asyncio, h\nN = await asyncio.sleep(0, h.M)"]
    write("a.ipynb", notebook(*cells, DECIDE.replace("decide", "choose"), "input()").encode())
    results = tournament(["cautious", "a.ipynb"], 4)
    assert rows(results, "a") == rows(results, "cautious")
    failed, renamed = notes = player(results, "a").notes
    assert failed.startswith("Code cell 4 fails (EOFError") and renamed.endswith(
        "choose is played."
    )
    assert [f"a.ipynb: {note}" for note in notes] == results.warnings[-2:]


@pytest.mark.long
@needs_sandbox
def test_a_graded_notebook_has_the_same_meaning(write, monkeypatch):
    one_deck = {"plain": [*"K9299K"]}
    monkeypatch.setattr("bj_bench.harness.commands.grade.awkward_decks", lambda *_: one_deck)
    solution = (ROOT / "tests/harness/grading/solution.py").read_text()
    plot = "import matplotlib.absent as plt\nplt.plot(cards)"
    write("a.ipynb", notebook(f"%%time\n{solution}", plot).encode())
    write("b.ipynb", notebook("%%writefile game.py\n" + solution).encode())
    write("c.ipynb", notebook("display(1)", solution + "print(cards[99])").encode())
    grades = grade({"decks": {"count": 1}, "programs": ["*.ipynb"]}, workers=1)
    a, b, c = grades.programs
    assert (a.mistakes, b.mistakes) == ([], [])
    assert (
        a.notes[0].startswith("Code cell 2 fails") and f"a.ipynb: {a.notes[0]}" in grades.warnings
    )
    assert 'c.ipynb, code cell 2", line' in c.mistakes[0].found
