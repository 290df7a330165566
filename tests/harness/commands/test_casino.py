"""The ways in to the casino rules: configs and commands."""

import json
from pathlib import Path

import pytest
import yaml

from bj_bench.engine import InputError, Rules
from bj_bench.harness import grade, init_contest, play, verify
from bj_bench.harness.config.inline import config_document
from bj_bench.harness.config.tournament import Overrides, load_plan
from support.runs import ROOT, SEED, bj_bench, needs_sandbox

DECK = ROOT / "configs/decks/deck_1.txt"
CONFIG = "players: [basic]\ndecks: {count: 5}\nrules:\n  preset: casino\n"


def load(config, **overrides):
    return load_plan(config_document(config), Path(), Overrides(**overrides))


@pytest.mark.parametrize("pays", ["3:2", "6:5", "1:1"])
def test_settings_read_the_same_from_a_file_and_from_any_dict(write, pays):
    text = f"{CONFIG}  natural_pays: {pays}\n  double: 9-11\n  max_bet: 500\n  penetration: 1\n"
    text += "  peek: no\n  split_hands: 2\n"
    settings = {"natural_pays": pays, "double": "9-11", "max_bet": 500, "penetration": 1}
    rules, loaded = (
        Rules(preset="casino", peek=False, split_hands=2, **settings),
        yaml.safe_load(text),
    )
    assert rules.pot == 1_000_000
    for config in (write("c.yaml", text), loaded, loaded | {"rules": rules}):
        assert load(config).rules == rules


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("natural_pays: 2:1", "natural_pays must be '3:2', '6:5' or '1:1', not '2:1'"),
        ("double: true", "double must be 'any', '9-11' or '10-11', not 'true'"),
        ("penetration: 75", "penetration must be a share above 0 and at most 1, not 75"),
        ("penetration: nan", "penetration must be a share"),
        ("split_hands: 5", "split_hands must be a whole number from 1 to 4"),
        ("surrender: late", "surrender must be true or false, not 'late'"),
        ("cut_card: 20", "cut_card is not a setting of the casino rules"),
        ("packs: 8", "`packs` belongs under `decks`"),
    ],
)
def test_a_bad_setting_is_named_with_its_line(write, line, message):
    with pytest.raises(InputError, match=f"^c.yaml, line 5: (rules: )?{message}"):
        load(write("c.yaml", f"{CONFIG}  {line}\n"))


def test_generated_shoes_have_six_packs_unless_the_config_says_otherwise():
    config = {"players": ["basic"], "rules": "casino"}
    assert load(config | {"decks": {"count": 5}}).decks.origin() == {"packs": 6}
    assert load(config | {"decks": {"count": 5, "packs": 1}}).decks.origin() == {"packs": 1}
    assert load(config | {"decks": {"files": [DECK]}}, decks=5).decks.origin() == {"packs": 6}


def test_a_bankroll_needs_bets():
    config = {"players": ["basic"], "decks": {"count": 5}, "bankroll": 500}
    assert load(config | {"rules": "casino"}).bankroll == 500
    with pytest.raises(InputError, match="the workshop rules have no bets; remove `bankroll`"):
        load(config)


def test_the_shipped_config_and_a_new_contest_are_for_the_casino(write):
    init_contest("cup", rules="casino", source="https://example.org/bj_bench-1-py3-none-any.whl")
    assert "your_name.py --rules casino\n" in Path("cup/README.md").read_text("utf-8")
    for config in (ROOT / "configs/casino.yaml", "cup/contest.yaml"):
        plan = load(config)
        assert (plan.rules.preset, plan.baseline, plan.decks.longest) == ("casino", "basic", 312)


@pytest.mark.long
@needs_sandbox
def test_a_new_player_runs_with_no_config(unprobed):
    assert "check bot.py --rules casino" in bj_bench("new", "bot.py", "--rules", "casino").stdout
    done = bj_bench("run", "bot.py", "--rules", "casino", "--decks", 3, "--seed", SEED, "--json")
    results = json.loads(done.stdout)
    assert (results["rules"]["preset"], results["decks"]["packs"]) == ("casino", 6)
    assert {each["name"]: each["faults"] for each in results["players"]} == {"basic": 0, "bot": 0}


def test_a_config_excludes_the_option_for_rules():
    done = bj_bench("run", ROOT / "configs/ladder.yaml", "--rules", "casino")
    assert done.returncode == 2 and "a config has its own rules" in done.stderr


def test_the_referee_refuses_the_casinos_games(write):
    write("game.txt", play(DECK, "cautious", rules=Rules(preset="casino")).transcript)
    with pytest.raises(InputError, match=r"game.txt, line \d+: this is a game under the casino"):
        verify(DECK, "game.txt")
    with pytest.raises(InputError, match="only the workshop and betting rules, not the casino"):
        verify(DECK, "game.txt", rules={"preset": "casino"})
    assert not verify(DECK, "game.txt", rules={"preset": "betting"}).clean

    for rules in ("casino", "{preset: casino, surrender: true}"):
        config = write("class.yaml", f"rules: {rules}\ndecks: {{count: 1}}\nprograms: [a.py]")
        with pytest.raises(InputError, match="line 1: rules: `grade` referees only the workshop"):
            grade(config)
