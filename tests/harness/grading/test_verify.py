"""Refereeing transcripts."""

import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bj_bench.engine import RANKS, Rules, play_game, read_decks, transcript
from bj_bench.harness import play, verify
from support import strategies
from support.referee import EVERY_SETTING
from support.runs import BOTS, ROOT, bj_bench, needs_sandbox

DECK = ROOT / "configs/decks/deck_1.txt"
in_a_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
any_rules = st.one_of(
    strategies.settings.map(lambda setting: Rules(**setting)),
    strategies.settings.map(
        lambda each: Rules(preset="betting", top=each["top"], soft_17=each["soft_17"])
    ),
)


def check(deck, text, **options):
    Path("deck.txt").write_text(";".join(deck) or "#")
    Path("out.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    return verify("deck.txt", "out.txt", **options)


def played(deck, rules, seed):
    rng = random.Random(seed)
    return transcript("bot", play_game(deck, lambda _: rng.choice(["hit", "stand"]), rules=rules))


@in_a_folder
@given(strategies.decks.filter(len), any_rules, st.integers(0, 2**32))
def test_any_game_verifies_clean_and_its_reading_is_found(deck, rules, seed):
    found = check(deck, played(deck, rules, seed))
    assert found.clean
    assert all(value in (None, getattr(rules, point)) for point, value in found.reading.items())


@needs_sandbox
@pytest.mark.parametrize("setting", [EVERY_SETTING[0], EVERY_SETTING[-1], {"preset": "betting"}])
def test_what_play_prints_verifies_clean(write, setting):
    decks = write("decks.txt", DECK.read_text() + "\n" + DECK.with_name("deck_2.txt").read_text())
    shown = play(decks, ["cautious", "basic", BOTS / "raises.py"], rules=Rules(**setting))
    found = verify(decks, write("out.txt", shown.transcript), rules=setting)
    assert (found.clean, len(found.games)) == (True, 6)


CHANGES = {
    "card": (r"(?<=[:,] )(\w+)(?=,| :)", RANKS),
    "total": (r"(?<= : )(\d+)$", map(str, range(2, 31))),
    "winner": (
        r"Player win|Croupier win|No winner|Tie",
        ["Player win", "Croupier win", "No winner"],
    ),
    "score": (r"\d+(?= : \d+\)|\)\])", map(str, range(14))),
}
CHANGES = {kind: (pattern, list(others)) for kind, (pattern, others) in CHANGES.items()}


@settings(in_a_folder, max_examples=300)
@given(st.permutations(RANKS * 4), strategies.settings, st.sampled_from(list(CHANGES)), st.data())
@pytest.mark.long
def test_any_single_change_is_caught_at_its_line(deck, setting, kind, data):
    text, (pattern, others) = played(deck, Rules(**setting), 1), CHANGES[kind]
    place = data.draw(st.sampled_from(list(re.finditer(pattern, text, re.MULTILINE))))
    other = data.draw(st.sampled_from([each for each in others if each != place[0]]))
    found = check(deck, text[: place.start()] + other + text[place.end() :])
    assert {fault.line for fault in found.rule_faults} == {text.count("\n", 0, place.start()) + 1}
    assert not found.format_faults


def game(*rounds, name="bot"):
    lines = [f"[Game started with player: {name}]"]
    for player, croupier, ending in rounds:
        lines += [f"Player: {player}", f"Croupier: {croupier}", f"[End round: {ending}]"]
    return "\n".join([*lines, "[Game over]"])


WON, LOST = "Player win (1 : 0)", "Croupier win (0 : 1)"
FAULTY = {
    "the player draws on 21": ("A9K9K", game(("A, K, K : 21", "9, 9 : 18", WON)), 2),
    "the croupier stops below 17": ("K9Q5K", game(("K, Q : 20", "9, 5 : 14", WON)), 3),
    "a tie is not given to the croupier": ("K99K", game(("K, 9 : 19", "9, K : 19", WON)), 4),
    "a round in which the player has 21 is not given to the player": (
        "AAKK",
        game(("A, K : 21", "A, K : 21", LOST)),
        4,
    ),
    "the cautious player stands below 12": (
        "5K5Q2",
        game(("5, 5 : 10", "K, Q : 20", LOST), name="caution player"),
        2,
    ),
    "the croupier's second card is not shown": ("A9K8", game(("A, K : 21", "9 : 9", WON)), 3),
    "a card is drawn from an empty deck": ("K9Q5", game(("K, Q : 20", "9, 5, 4 : 18", WON)), 3),
    "the game ends too soon": ("K9Q92345", game(("K, Q : 20", "9, 9 : 18", WON)), 5),
    "a round is dealt after the game's end": (
        "K9Q8234",
        game(("K, Q : 20", "9, 8 : 17", WON), ("2, 4 : 6", "3, K : 13", "Croupier win (1 : 1)")),
        5,
    ),
    "no game is shown": ("K9Q9", "", 1),
}


@pytest.mark.parametrize("problem", FAULTY)
def test_a_rule_fault_is_named_once(problem):
    deck, text, line = FAULTY[problem]
    found = check(deck, text, rules={"top": "first"})
    assert [(fault.problem, fault.line) for fault in found.rule_faults] == [(problem, line)]


def test_it_goes_on_from_the_cards_shown_after_a_skipped_card():
    rounds = [("K, Q : 20", "9, 8 : 17", WON), ("J, 7 : 17", "A, 8 : 19", "Croupier win (1 : 1)")]
    found = check("K9Q82JA78K9K9", game(*rounds, ("K, K : 20", "9, 9 : 18", "Player win (2 : 1)")))
    assert {fault.line for fault in found.rule_faults} == {5, 6}


def test_another_reading_is_a_fault_only_if_the_rules_are_fixed():
    text = game(("K, 8 : 18", "A, 6, 4 : 21", LOST))
    assert check("468AK", text).reading == {
        "top": "last",
        "soft_17": "hit",
        "out_of_cards": None,
    }
    (fault,) = check("468AK", text, rules={"soft_17": "stand"}).rule_faults
    assert fault.problem == "the croupier hits a soft 17"


# Each changes the format alone, and says whether that is a fault.
LOOSE = {
    "banner": (lambda text: f"*** BLACKJACK ***\nCards: 52\n\n{text}Player wins 9 rounds\n", True),
    "spacing": (lambda text: text.replace(", ", ",").replace(" : ", ":"), True),
    "trailing commas": (lambda text: re.sub(r" (: \d+\n)", r", \1", text), True),
    "labels": (lambda text: text.replace("Croupier", "Dealer").replace("Player:", "Ala's:"), True),
    "wording": (lambda text: text.replace(" win", " wins").replace("Game over", "End Game"), True),
    "no separator": (lambda text: text.replace("==========\n", ""), True),
    "no headers": (lambda text: re.sub(r"\[Game started.*\n", "", text), True),
    "ruled off": (lambda text: text.replace(")]\n", ")]\n-----\n"), True),
    "colours": (lambda text: text.replace("Player", "\x1b[32mPlayer\x1b[0m"), True),
    "crlf": (lambda text: text.replace("\n", "\r\n"), False),
    "utf-16": (lambda text: text.encode("utf-16"), False),
    "the sample's spacing": (lambda text: re.sub(r"er: (.*) (: \d+\n)", r"er:  \1\2", text), False),
}


@pytest.mark.parametrize("change", LOOSE)
def test_format_faults_do_not_hide_a_rule_fault(write, change):
    loosen, is_a_fault = LOOSE[change]
    text = play(DECK, ["cautious", "basic"]).transcript.replace("(1 : 1)", "(7 : 1)", 1)
    loose = loosen(text)
    found = verify(DECK, write("out.txt", loose if isinstance(loose, bytes) else loose.encode()))
    assert [fault.kind for fault in found.rule_faults] == ["score"]
    assert (len(found.games), bool(found.format_faults)) == (2, is_a_fault)


def test_the_command():
    text = play(DECK, ["cautious"]).transcript
    clean = bj_bench("verify", DECK, "-", input=text)
    assert (clean.returncode, clean.stdout.splitlines()[-1]) == (0, "Clean.")
    faulty = bj_bench("verify", DECK, "-", "--json", input=text.replace("(0 : 1)", "(1 : 1)", 1))
    assert faulty.returncode == 1
    assert json.loads(faulty.stdout)["rule_faults"] == [
        {
            "line": 4,
            "kind": "score",
            "problem": "the score is wrong",
            "expected": "(0 : 1)",
            "found": "(1 : 1)",
        }
    ]


@pytest.mark.parametrize("settings", [{"pot": 20}, {"pot": 5000, "max_bet": 200}, {"cut_card": 20}])
def test_our_own_betting_transcripts_verify_whatever_the_table(write, settings):
    rules, (deck,) = Rules(preset="betting", **settings), read_decks(DECK)
    rounds = play_game(
        deck, lambda _: "stand", bet=lambda view: min(view.pot, rules.max_bet), rules=rules
    )
    file = write("out.txt", transcript("bot", rounds, pot=rules.pot))
    options = ["--cut-card", 20] if "cut_card" in settings else []
    assert bj_bench("verify", DECK, file, *options).stdout.endswith("Clean.\n")
    assert bj_bench("verify", DECK, file, *options, "--pot", 990).returncode == 1
    assert bj_bench("verify", DECK, file, *options, "--max-bet", 5).returncode == 1
