"""Runs with no config file, several checks at once, JSON, and notebooks."""

import io
import json
from os import PathLike
from pathlib import Path
from typing import TextIO

import numpy as np
import pytest

from bj_bench import engine, harness
from bj_bench.engine import InputError, Rules
from bj_bench.harness.core.arguments import type_checked
from support.runs import (
    CAUTIOUS,
    ROOT,
    SEED,
    bj_bench,
    needs_sandbox,
    player,
    rows,
    tournament,
    with_native_players,
)
from support.uploads import notebook, stands_on, zipped

pytestmark = [needs_sandbox, pytest.mark.usefixtures("unprobed")]

DECK = ROOT / "configs/decks/deck_1.txt"


def test_players_alone_meet_cautious_until_it_is_decided(write):
    write("a.py", "print('chatter')\n" + stands_on(20))
    done = bj_bench("run", "a.py", "random", "--json", "--seed", SEED)
    results = json.loads(done.stdout)
    assert (results["baseline"], results["until_decided"]) == ("cautious", 100_000)
    assert {each["player"]: each["outcome"] for each in results["comparisons"]} == {
        "a": "worse",
        "random": "worse",
    }
    assert harness.load_results(results["folder"]).inline_config["players"][1] == {"path": "a.py"}
    assert bj_bench("run", "b.py").stderr == "error: no player found at b.py\n"
    assert bj_bench("run", "c.yaml", "a.py").stderr == "error: no player found at c.yaml\n"
    write("c.yaml", "players: [cautious]")
    assert "either one config or only players" in bj_bench("run", "c.yaml", "a.py").stderr


def test_a_dict_is_read_as_the_file_would_be(write):
    params = {"text": "1e3", "number": np.int64(3), "table": {2: (1.5, True, None)}}
    check = f"assert params == {params | {'number': 3, 'table': {2: [1.5, True, None]}}}"
    bot = write("bot.py", f"class Player:\n def __init__(self, **params): {check}\n decide = bool")
    config = {
        "rules": Rules(top="last"),
        "decks": {"count": 3, "seed": 7},
        "players": ("cautious", {"path": bot, "params": params, "name": "<b>"}),
    }
    results = harness.run(config)
    assert (results.rules.top, results.seed, player(results, "<b>").faults) == ("last", "7", 0)
    shown = results._repr_html_()
    assert "<table" in shown and '<td class="name">&lt;b&gt;</td>' in shown


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: harness.run(5), "run: config must be text or a path or a dict, not int: 5"),
        (
            lambda: harness.run(ROOT / "configs/ladder.yaml", tie_margin="1"),
            "tie_margin must be a number, not str",
        ),
        (lambda: harness.run({"decks": {"count": "x"}}), "config['decks']['count']: "),
        (lambda: harness.run({"players": [len]}), "save it in a file, and give the path"),
        (lambda: harness.run("c.yaml", until_decided="no"), "must be True or False"),
        (lambda: harness.check(len), "check: player must be text or a path"),
        (lambda: harness.check("basic", limits={"memory": 1}), "nearest known key is 'memory_mb'"),
        (lambda: harness.play(DECK, ["basic", None]), "play: players must be"),
        (lambda: harness.play(DECK, rules="betting"), "rules must be a Rules"),
        (lambda: harness.write_decks("3", "d"), "must be a whole number"),
        (lambda: harness.verify(DECK, None), "transcript must be text or a path"),
        (lambda: harness.load_results(None), "run must be text or a path"),
        (lambda: harness.check_each([None]), "check_each: players must be text or a path"),
    ],
)
def test_a_wrong_type_is_bad_input(call, message):
    with pytest.raises(InputError) as raised:
        call()
    assert message in str(raised.value)


def test_a_failure_is_not_blamed_on_arguments_that_work():
    @type_checked
    def fails(count: int, share: float, path: str | PathLike[str], out: TextIO | None, on: bool):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        fails(np.int64(1), 2, Path(), io.StringIO(), on=1)


def test_check_ends_with_a_line_for_each_entry(write):
    write("export.zip", zipped({"al_1_2_bot.py": CAUTIOUS, "bo_3_4_essay.pdf": ""}))
    write("big.py", "open('a', 'w').truncate(2**21)\n" + CAUTIOUS)
    done = bj_bench("check", "export.zip", "big.py", "--decks", 5, "--scratch-mb", 1)
    assert done.returncode == 1 and "pass --scratch-mb" in done.stdout
    lines = done.stdout.partition("1 of 3 entries passed.")[2].splitlines()
    marks = [line.split()[:2] for line in lines if line.startswith(("ok", "FAIL"))]
    assert marks == [["ok", "al"], ["FAIL", "bo"], ["FAIL", "big"]]

    found = json.loads(bj_bench("check", "big.py", "--decks", 5, "--json").stdout)
    assert found["passed"] and [each["player"]["name"] for each in found["entries"]] == ["big"]


def test_grade_prints_json(write):
    write("class/essay.pdf", "")
    done = bj_bench("grade", write("c.yaml", "{decks: {count: 1}, programs: [class/*]}"), "--json")
    assert [each["name"] for each in json.loads(done.stdout)["programs"]] == ["essay"]


def test_a_notebook_can_be_debugged(write):
    deck = write("deck.txt", "K;9;2;9;K;")
    exhibition = harness.play(deck, write("a.ipynb", notebook(CAUTIOUS).encode()), debug=True)
    assert "Player: K, 2 : 12" in exhibition.transcript


@with_native_players
def test_every_ordinary_answer_means_what_it_says(write):
    source = """
        import numpy as np
        HITS = ["Hit", " h\\n", True, 1, np.True_, np.int8(1), np.array(1), np.str_("HIT")]
        STANDS = ["STAND ", "s", False, 0, np.False_, np.int64(0), np.array(0), np.str_("S")]
        def decide(view):
            return (HITS if view.total < 12 else STANDS)[view.cards_left % 8]
    """
    write("one.py", source)
    write("many.py", "def decide_batch(v): return ['H' if t < 12 else ' Stand' for t in v.total]")
    results = tournament(["cautious", "one.py", "many.py"], 40)
    assert rows(results, "one") == rows(results, "many") == rows(results, "cautious")


@pytest.mark.parametrize("answer", [None, 2, -1, 0.5, "1", "", "yes", b"hit", np.ones(1), ["hit"]])
def test_no_other_answer_is_taken_for_a_move(answer):
    with pytest.raises(InputError, match="not 'hit' or 'stand'"):
        engine.play_game("K9Q9K", lambda view: answer)


def test_numpys_global_generator_follows_the_seed():
    Path("bot.py").write_text("import numpy as np\ndef decide(view): return np.random.rand() < 0.5")
    assert rows(tournament(["bot.py"], 20), "bot") == rows(tournament(["bot.py"], 20), "bot")
