"""Each common failure says what to do."""

import shutil
import subprocess
from pathlib import Path

import pytest

from bj_bench.engine import Rules
from bj_bench.harness import grade, play
from bj_bench.harness.report.grade_sheet import diagnosis
from bj_bench.harness.runtime.protocol import FaultCause
from support.runs import CAUTIOUS, ROOT, in_each_sandbox, needs_kernel, needs_sandbox
from support.uploads import notebook, zipped

pytestmark = needs_sandbox

DECK = ROOT / "configs/decks/deck_1.txt"
SOLUTION = (ROOT / "tests/harness/grading/solution.py").read_text()
FAILURES = {
    "def decide(view): return input()": "remove input()",
    "import multiprocessing; multiprocessing.Pool(2)": "cannot start processes",
    "import subprocess; subprocess.run(['true'])": "cannot start processes",
    "import socket; socket.socket()": "cannot use the network",
    "import helper": "must be submitted as a folder",
    "open('data.txt')": "must be submitted as a folder",
    r"open(r'C:\Users\me\q.pkl')": "open it by a relative path",
    "open(__file__, 'a')": "can write only new ones",
    "import pickle; pickle.loads(b'c__main__\\nAgent\\n.')": "pickled from a script",
    "def decide(view): total, up, ace = view": "not Gymnasium's tuple",
    "def decide(obs): return obs[0] < 12": "not Gymnasium's tuple",
    "def decide(hand, dealer_card): pass": "write decide(view), and use view.hand",
    "def decide(): pass": "write decide(view), and use view.hand",
    "def decide(view): return view['total'] < 12": "write view.total, and not",
    "def decide(view): return view.get('total') < 12": "write view.total, and not",
    "def decide(obs): return {(12, 2, False): 1}[obs]": "not Gymnasium's tuple",
    "def decide(self, view): pass": "remove `self`",
    "from google.colab import drive": "work only in Colab",
    "get_ipython().system('ls')": "hand in the .ipynb file itself",
    "!pip install numpy": "hand in the .ipynb file itself",
    "def decide(view): 'hit'": "ends in `return`",
    "open('big', 'w').truncate(65 * 2**20)": "raise limits.scratch_mb, which is 64",
}


def first_fault(entry):
    return play(DECK, entry).faults[0][1]


@pytest.mark.parametrize("source", FAILURES)
def test_a_modules_failure(write, source):
    write("helper.py", "")
    write("data.txt", "")
    fault = first_fault(write("bot.py", f"{CAUTIOUS}\n{source}"))
    assert FAILURES[source] in fault.remedy and "\n" not in fault.message
    assert fault.message == fault.explanation == f"{fault.problem}; {fault.remedy}"


@pytest.mark.parametrize(
    ("source", "code", "details", "remedy"),
    [
        ("def insure(view): pass", "no_answer", {"question": "insure"}, "path through insure"),
        ("def bet(view): pass", "no_answer", {"question": "bet"}, "path through bet"),
        ("def bet(self, view): pass", "raised", {"exception": "TypeError"}, "`self` from bet"),
        ("def bet(view): return 60", "refused_bet", {"refusal": "more than max_bet"}, "at most"),
        ("def bet(view): return -5", "refused_bet", {"refusal": "not positive"}, "at least 5"),
        ("def decide(view): return 'p'", "refused_action", {"answer": "split"}, "only on a pair"),
        ("def decide(view): bytes(2**40)", "out_of_memory", {"limit": "memory_mb"}, "use less"),
        ("del decide", "no_player", {}, "exactly one of those names"),
    ],
)
@in_each_sandbox
def test_a_fault_has_a_code_details_and_a_remedy(write, sandbox, source, code, details, remedy):
    deck, bot = write("deck.txt", "2;A;3;8;4;K;K;K"), write("bot.py", f"{CAUTIOUS}\n{source}")
    ((_, fault),) = play(deck, bot, rules=Rules(preset="casino"), sandbox=sandbox).faults
    assert fault.code == code and details.items() <= fault.details.items()
    assert remedy in fault.remedy and fault.explanation.count(remedy) == 1
    assert sorted({fault, fault}) == [fault]


def test_a_players_own_words_are_not_taken_for_ours(write):
    words = "neither a function decide; took too long over one decision (limits.memory_mb is 5)"
    fault = first_fault(write("bot.py", f"def decide(view): raise ValueError({words!r})"))
    assert (fault.code, fault.details, fault.remedy) == ("raised", {"exception": "ValueError"}, "")


def test_a_reply_carries_no_remedy_and_only_what_a_player_can_cause():
    details = {"answer": "x" * 999, "limit": "memory_mb"}
    sent = FaultCause("time", "bad_answer", "a\0b", "here", details, "do as I say")
    kept = FaultCause("illegal", "bad_answer", "a b", "here", {"answer": "x" * 60})
    assert FaultCause.decode(sent.encode()) == kept
    assert FaultCause.decode(sent._replace(code="slow_decks").encode()) is None
    assert FaultCause.decode(sent.encode() + b"\0more") is None


@needs_kernel
@pytest.mark.parametrize(
    ("lines", "stream", "advice"),
    [
        (["Error occurred during initialization of VM", "Could not reserve space"], 1, "-Xmx128m"),
        (["# Fatal process out of memory: CodeRange", *["a frame " * 12] * 30], 2, "needs 2048"),
    ],
)
def test_a_runtime_that_cannot_start_is_quoted_whole(write, lines, stream, advice):
    echoes = "".join(f"echo '{line}' >&{stream}\n" for line in lines)
    fault = first_fault(write("bot", f"#!/bin/bash\n{echoes}exit 1"))
    assert advice in fault.remedy and fault.traceback == "\n".join(lines).strip()


@needs_kernel
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_sanitizer_build(write):
    source = write("bot.c", "int main(void) { return 0; }")
    if subprocess.run(["cc", "-fsanitize=address", "-o", "bot", source]).returncode:
        pytest.skip("needs AddressSanitizer")
    assert "build without -fsanitize" in first_fault(Path("bot")).remedy


def test_every_program_of_a_class_is_graded_or_told_why_not(write, monkeypatch):
    monkeypatch.setattr("bj_bench.harness.commands.grade.awkward_decks", dict)
    uploads = {
        "zip": ("a.zip", zipped({"a/src/game.py": SOLUTION, "a/src/x.py": ""}), ""),
        "notebook": ("a.ipynb", notebook("%pwd", SOLUTION), ""),
        "path": ("a.py", SOLUTION.replace("sys.argv[1]", "'deck.txt'"), "not a fixed path"),
        "quiet": ("a.py", "print('no file')", "named by its last argument"),
        "blank": ("a.py", "import sys; int(open(sys.argv[1]).read().split(';')[-1])", "semicolon"),
        "enter": ("a.py", SOLUTION + "input()", 'even a last "press Enter"'),
        "syntax": ("a.py", "print 'hello'", "correct the line that is shown"),
        "source": ("a.go", "package main", "(it holds a.go); compile it first"),
    }
    files = {f"{name}_{at}_1_{each[0]}": each[1] for at, (name, each) in enumerate(uploads.items())}
    write("export.zip", zipped(files))
    write("more/essay.pdf", "")
    grades = grade({"decks": {"count": 1}, "programs": [{"submissions": "export.zip"}, "more/*"]})
    found = {each.name: diagnosis(each) for each in grades.programs}
    assert "hand in one of those" in found.pop("essay") and found.keys() == uploads.keys()
    for name, (*_, advice) in uploads.items():
        assert advice in found[name] and bool(advice) == bool(found[name])
