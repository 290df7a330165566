"""Players in other languages, and the line protocol that they speak."""

import shutil
import subprocess

import pytest

from bj_bench.engine import RANKS, InputError
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.harness import check, new_player
from support.referee import referee
from support.runs import SEED, player, rows, tournament, with_native_players

pytestmark = [with_native_players, pytest.mark.usefixtures("unprobed")]

PROGRAM = """
import os, sys, time
limit = int(sys.argv[-1].removeprefix("--limit=")) if sys.argv[1:] else 12
input()
print("ready", flush=True)
for line in sys.stdin:
    words = line.split()
    if words[-1] == "K,Q":
        {on_king_and_queen}
    print("hit" if int(words[2]) < limit else "stand", flush=True)
"""

# The cautious player, by what runs it.
LANGUAGES = {
    "bash": """
        read -r; echo ready
        while read -r _ _ total _; do ((total < 12)) && echo hit || echo stand; done
    """,
    "perl": """
        $| = 1; <STDIN>; print "ready\\n";
        print((split)[2] < 12 ? "hit\\n" : "stand\\n") while <STDIN>;
    """,
}


def entry(write, on_king_and_queen="pass"):
    write("bot.txt", PROGRAM.format(on_king_and_queen=on_king_and_queen))
    return {"command": ["python", "bot.txt"]}


@pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")
def test_the_cpp_example_plays_as_the_python_one():
    subprocess.run(["c++", "-Wall", "-Werror", "-o", "fast", new_player("fast.cpp")], check=True)
    results = tournament([str(new_player("slow.py")), {"command": ["fast"]}], 300)
    assert player(results, "fast").identical_to == ["slow"]
    assert check("./fast", decks=20).passed


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_interpreter_runs_a_script(write, language):
    if not shutil.which(language):
        pytest.skip(f"needs {language}")
    write("bot.txt", LANGUAGES[language])
    results = tournament(["cautious", {"command": f"{language} bot.txt"}], 20)
    assert rows(results, "bot") == rows(results, "cautious")


def test_params_become_options(write):
    results = tournament(["threshold", entry(write) | {"params": {"limit": 17}}], 20)
    assert rows(results, "bot") == rows(results, "threshold")


def test_each_request_says_what_the_referee_knows(write):
    source = PROGRAM.format(on_king_and_queen="pass")
    write("bot.txt", source.replace("words = ", "sys.stderr.write(line); words = "))
    results = tournament([{"command": "python bot.txt"}], 20)
    lines = (results.folder / results.players[0].output).read_text().splitlines()
    decks = shuffled_decks(SEED, range(20))
    for deck in range(20):
        _, decisions = referee(decks.ranks(deck), lambda known: known["total"] < 12)
        heard = [line.split()[2:] for line in lines if line.startswith(f"decide {deck + 1} ")]
        for words, known in zip(heard, decisions, strict=True):
            *figures, dice, up_card, hand = words
            assert list(map(int, figures)) == [
                known["total"],
                known["soft"],
                known["up_value"],
                known["cards_left"],
                *known["score"],
                *(known["unseen"][rank] for rank in RANKS),
            ]
            assert 0 <= int(dice) < 10_000
            assert (up_card, tuple(hand.split(","))) == (known["up_card"], known["hand"])


@pytest.mark.parametrize(
    ("action", "kind", "message"),
    [
        ("sys.exit('no luck')", "crash", "exited with status 1"),
        ("print('double', flush=True)", "illegal", "answered 'double', not 'hit' or 'stand'"),
        ("print('x' * 10**6, end='', flush=True)", "illegal", "answered 'xxx"),
        ("time.sleep(20)", "time", "took too long"),
    ],
)
@pytest.mark.usefixtures("hangs_end_quickly")
def test_a_programs_fault_costs_its_own_deck(write, action, kind, message):
    results = tournament(["cautious", entry(write, action)], 30, limits={"deck_seconds": 0.1})
    decks, faults = shuffled_decks(SEED, range(30)), player(results, "bot").fault_reports
    for deck, (row, honest) in enumerate(
        zip(rows(results, "bot"), rows(results, "cautious"), strict=True)
    ):
        _, decisions = referee(decks.ranks(deck), lambda known: known["total"] < 12)
        if any(known["hand"] == ("K", "Q") for known in decisions):
            assert row["fault"] == kind
        else:
            assert row == honest
    assert faults[0].message.startswith(message)


def test_a_program_that_is_never_ready_is_told_what_to_do(write):
    write("bot.txt", "import sys; print('ready'); sys.stdin.read()")
    results = tournament([{"command": "python -E bot.txt"}], limits={"start_seconds": 0.5})
    assert "flush its output" in results.players[0].fault_reports[0].message


def test_a_command_that_is_nowhere_is_bad_input():
    with pytest.raises(InputError, match=r"line \d+: .*'no-such-program' is neither"):
        tournament([{"command": ["no-such-program"]}])
