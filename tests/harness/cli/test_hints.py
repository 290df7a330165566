"""A newcomer's commonest slips are each answered with what to do."""

import re
from pathlib import Path

import pytest

from bj_bench.engine import InputError, make_view, play_game
from bj_bench.harness import init_contest, play
from bj_bench.harness.config.arguments import named_entrants
from bj_bench.harness.config.inline import config_document
from bj_bench.harness.config.tournament import Overrides, load_plan
from support.runs import bj_bench

CONFIG = {"players": ["basic"], "decks": {"count": 5}}
STANDS = "decide = lambda view: 'stand'\n"


def load(**keys):
    Path("scratch").mkdir()
    return load_plan(config_document(CONFIG | keys), Path("scratch").resolve(), Overrides())


@pytest.mark.parametrize(
    ("rules", "code", "words"),
    [
        (
            "casino",
            "decide = lambda view: 'double' if view.hand[2:] else 'hit'",
            "against 9: answered 'double', not 'hit' or 'stand'; doubling is offered only on two",
        ),
        ("casino", "decide = lambda view: 'p'", 'test `"split" in view.actions`'),
        ("casino", "decide = lambda view: 'surrender'", "needs `surrender: true` under `rules`"),
        ("casino", f"{STANDS}bet = lambda view: 60", "view.rules.max_bet, which is 50 by default"),
        ("betting", f"{STANDS}bet = lambda view: 0", "cannot sit a round out"),
        ("workshop", "decide = lambda view: 'Double'", "to double, play with --rules casino"),
    ],
)
def test_a_refused_move_has_a_remedy(write, rules, code, words):
    deck, bot = write("deck.txt", "2;9;3;8;4;K;K;K"), write("bot.py", code)
    shown = bj_bench("play", deck, "--player", bot, "--rules", rules, "--debug").stderr
    assert shown.count(words) == 1


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"surrender": True}, "`surrender` belongs under `rules`, and not at the top level"),
        ({"memory_mb": 100}, "`memory_mb` belongs under `limits`"),
        ({"decks": {"count": 5, "penetration": 0.8}}, "`penetration` belongs under `rules`"),
        ({"rules": {"bankroll": 500}}, "`bankroll` belongs at the top level"),
        ({"rules": {"decks": 6}}, "the size of a shoe is `packs`, under `decks`"),
        ({"rules": {"surrender": True}}, "it needs `preset: casino`"),
        ({"rules": {"preset": "casino", "penetration": "75%"}}, "write 0.75"),
        ({"rules": {"preset": "casino", "surrender": "late"}}, "true is late surrender"),
        ({"rules": {"preset": "casino", "cut_card": 52}}, "use penetration"),
        ({"rules": {"preset": "casino", "das": 1}}, "soft_17, pot, max_bet, reshuffle, pene"),
    ],
)
def test_a_config_error_points_the_right_way(keys, words):
    with pytest.raises(InputError, match=re.escape(words)):
        load(**keys)


@pytest.mark.parametrize(
    ("functions", "keys", "hints"),
    [
        (["bet", "insure"], {}, ["casino"]),
        (["bet"], {}, ["betting"]),
        (["bet", "insure"], {"rules": "workshop"}, []),
        ([], {}, []),
    ],
)
def test_a_run_that_names_no_rules_warns_of_unused_functions(write, functions, keys, hints):
    write("bot.py", STANDS + "".join(f"def {name}(view): ...\n" for name in functions))
    warnings = load(players=["bot.py"], **keys).warnings()
    assert re.findall(r"--rules (\w+)", " ".join(warnings)) == hints


def test_play_takes_a_configs_settings_and_its_baseline(write):
    deck = write("deck.txt", "K;K;6;9;2")
    config = CONFIG | {"rules": {"preset": "casino", "surrender": True}}
    basic = play(deck, "basic", config=config).transcript
    assert "Action: surrender" in basic
    write("c.yaml", str(config))
    assert bj_bench("play", deck, "--config", "c.yaml").stdout.startswith(basic)
    both = bj_bench("play", deck, "--config", "c.yaml", "--soft-17", "hit")
    assert both.returncode == 2 and "not both" in both.stderr


def test_a_presets_name_in_place_of_rules_is_shown_the_way():
    with pytest.raises(InputError, match=re.escape('such as Rules(preset="casino")')):
        make_view(["8", "8"], "6", rules="casino")
    with pytest.raises(InputError, match=re.escape('such as Rules(preset="betting")')):
        play_game(["K"] * 4, lambda view: "stand", rules="betting")


def test_a_casino_contests_readme_shows_a_player_for_it(write):
    init_contest("cup", rules="casino", source="https://example.org/bj_bench-1-py3-none-any.whl")
    (code,) = re.findall(r"```python\n(.*?)```", Path("cup/README.md").read_text("utf-8"), re.S)
    deck, config = write("deck.txt", "6;9;5;8;K"), CONFIG | {"rules": "casino"}
    shown = play(deck, write("bot.py", code), config=config, debug=True)
    assert "Action: double" in shown.transcript and not shown.faults


def test_a_folder_called_hi_lo_is_still_played_in_place_of_the_built_in(write, tmp_path):
    assert named_entrants("hi_lo", tmp_path / "copies")[0].is_built_in
    write("hi_lo/player.py", "def decide(view): return 'stand'")
    (tmp_path / "copies").mkdir()
    assert not named_entrants("hi_lo", tmp_path / "copies")[0].is_built_in
