"""Games that `rounds`, a cut card or a small shoe makes short."""

import json
from pathlib import Path

import pytest

from bj_bench.engine import InputError, Rules
from bj_bench.harness import check, load_results, play, replay, run
from bj_bench.harness.core.metrics import default_tie_margin
from bj_bench.harness.report.conditions import sizes
from bj_bench.harness.seats.line_protocol import greeting
from support.runs import rows, tournament, write_config

ONE_ROUND = {"preset": "casino", "rounds": 1}


def test_a_run_of_one_round_decks_is_stored_described_and_replayed():
    results = tournament(["basic", "random"], 300, rules=ONE_ROUND)
    assert {row["rounds"] for row in rows(results, "random")} == {"1"}
    assert load_results(results.folder).rules == Rules(**ONE_ROUND)
    assert sizes(results).endswith("casino rules (rounds: 1)")
    assert [len(game.rounds) for game in replay(results.folder, 300)] == [1, 1]
    assert results.tie_margin == default_tie_margin(results.rules, results.metric, 6) == 0.0042


def test_rounds_is_stored_and_sent_only_if_it_is_set():
    results = tournament(["basic"], 2, rules="casino", history="season.json")
    (run,) = json.loads(Path("season.json").read_text())["runs"]
    assert "rounds" not in results.as_json()["rules"] | run["conditions"]["rules"]
    usual = b"start casino first stand compare 100000 50 4 0 0.75 3:2 any 1 4 0 0 1"
    assert greeting(Rules(preset="casino")) == usual + b"\n"
    assert greeting(Rules(preset="casino", rounds=3)) == usual + b" 3\n"


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        ({"preset": "casino", "rounds": 0}, "rounds must be a whole number from 1 to 10,000"),
        ({"preset": "casino", "rounds": "few"}, "rounds must be a whole number"),
        ({"preset": "betting", "rounds": 1}, "it needs `preset: casino`"),
    ],
)
def test_a_wrong_number_of_rounds_is_refused(rules, problem):
    with pytest.raises(InputError, match=f"config.yaml, line .*{problem}"):
        tournament(["basic"], rules=rules)


@pytest.mark.parametrize(
    ("settings", "packs", "margin"),
    [
        ({}, 1, 0.01),
        ({"preset": "betting"}, 1, 0.25),
        ({"preset": "betting", "cut_card": 26}, 1, 0.13),
        ({"preset": "casino"}, None, 0.25),
        ({"preset": "casino", "reshuffle": True}, 8, 0.25),
        ({"preset": "casino", "rounds": 1000}, 6, 0.25),
        ({"preset": "casino"}, 2, 0.085),
        ({"preset": "casino", "penetration": 0.01}, 6, 0.0042),
        ({"preset": "casino", "reshuffle": True, "rounds": 10}, 6, 0.042),
    ],
)
def test_the_default_tie_margin_shrinks_with_the_game(settings, packs, margin):
    rules = Rules(**settings)
    assert default_tie_margin(rules, rules.spec.metrics[0], packs) == margin


@pytest.mark.parametrize(
    "command",
    [run, lambda file: check("basic", config=file), lambda file: play("deck.txt", config=file)],
    ids=["run", "check", "play"],
)
def test_a_config_whose_cut_card_allows_no_round_is_refused(write, command):
    write("deck.txt", "2;3;4;5;")
    with pytest.raises(InputError, match=r"config.yaml, line \d+: no round .* lower it to 52"):
        command(write_config(["basic"], rules={"preset": "betting", "cut_card": 53}))


def test_so_are_rules_and_decks_that_allow_none_without_such_a_config(write):
    write("short.txt", "2;3;4;")
    write("long.txt", "2;3;4;5;" * 15)
    rules, files = {"preset": "betting", "cut_card": 53}, {"files": ["long.txt"]}
    for place, command in [
        ("short.txt", lambda: play("short.txt")),
        ("short.txt", lambda: tournament(["basic"], decks={"files": ["short.txt"]})),
        ("the generated decks", lambda: check("basic", rules=Rules(**rules))),
        ("line", lambda: tournament(["basic"], rules=rules, decks=files, confirm={"count": 9})),
    ]:
        with pytest.raises(InputError, match=f"{place}.*: no round can be played"):
            command()
    assert not Path("runs").exists()
    assert tournament(["basic"], decks={"files": ["short.txt", "long.txt"]}).players[0].rounds
