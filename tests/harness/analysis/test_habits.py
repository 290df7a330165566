"""The advice that a player gets."""

import numpy as np
import pytest

from bj_bench.engine import RANKS, Action, Rules, make_view
from bj_bench.engine.actions import CODES, DECLINE
from bj_bench.engine.decks.awkward import awkward_decks
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.game import open_table, play_game
from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.turn import BatchInfo
from bj_bench.engine.view import views
from bj_bench.harness import check
from bj_bench.harness.analysis.changes import clear_changes
from bj_bench.harness.analysis.decisions import Decision, values_of
from bj_bench.harness.analysis.habits import Habits
from bj_bench.harness.analysis.insurance import InsuranceAnswer, InsuranceValues
from bj_bench.harness.core.metrics import default_metric
from bj_bench.players import basic
from bj_bench.players.hi_lo import true_count
from support.runs import SEED, bj_bench, needs_sandbox

CASINO = Rules(preset="casino")
SLOPPY = """
def insure(view):
    return True

def decide(view):
    assert view.splits < 3
    if view.soft and "split" in view.actions or view.hand == ("8", "8") and not view.history:
        return "split"
    return "hit" if view.total < 17 else "stand"
"""


def decided(hand, action, up_cards, rules=CASINO, **position):
    views = [make_view(hand.split(), up, rules=rules, **position) for up in up_cards.split()]
    return [
        Decision(view, Action(action), values_of(view, default_metric(rules))) for view in views
    ]


def tips(decisions, decks=5):
    return [habit.description for habit in clear_changes([decisions] * decks)]


def habits_of(decide, decks, rules=CASINO, packs=200, bet=lambda _: 5):
    """Play some decks, and look at them as `check` does."""
    decks, turns = shuffled_decks(SEED, range(decks), rules.spec.packs), []
    table, batch = open_table(decks, rules), BatchInfo(rules, decks.contents(), key=b"")
    waiting = table.begin(np.arange(len(decks)))
    while waiting.size:
        turns.append(moves := np.zeros(len(decks), int))
        moves[waiting] = [
            CODES[decide(view)] if view.actions else DECLINE if view.total else bet(view)
            for view in views(batch, table.turn(waiting))
        ]
        waiting = table.act(waiting, moves[waiting])
    habits = Habits(rules, default_metric(rules), packs)
    habits.add(decks, rule_set(rules).moves.pack(turns, len(decks)), lambda _: False)
    return habits


@pytest.mark.parametrize(
    ("plays", "expected"),
    [
        (
            [("6 5", "hit", "2 4 6 K"), ("2 4 5", "hit", "A")],
            ["hits hard 11 against 2 to 10, where doubling is better"],
        ),
        (
            [("A 7", "stand", "3 6 7 9 K")],
            [
                "stands on soft 18 against 3 to 6, where doubling is better",
                "stands on soft 18 against 9 or 10, where hitting is better",
            ],
        ),
        (
            [("8 8", "stand", "5 6")],
            ["stands on a pair of 8s against 5 or 6, where splitting is better"],
        ),
        (
            [("K Q", "split", "2 A")],
            ["splits a pair of 10s against any up card, where standing is better"],
        ),
    ],
)
def test_a_habit_names_the_better_action_and_the_hands(plays, expected):
    assert tips([each for play in plays for each in decided(*play)]) == expected


def test_a_gain_counts_the_times_that_the_change_would_lose():
    wrong = decided("K 2", "hit", "3", history=[(tuple("23456") * 8, (), None, 5)])
    right = decided("K 2", "hit", "3")
    (habit,) = clear_changes([wrong + right] * 5)
    assert (habit.action, habit.better, habit.totals, habit.up_values) == (
        "hit",
        "stand",
        [12],
        [3],
    )
    assert (habit.soft, habit.most_cards_left, habit.mistakes, habit.times) == (False, None, 5, 10)
    assert habit.cost == pytest.approx(wrong[0].cost)
    assert habit.gain == pytest.approx(wrong[0].cost - right[0].cost_of("stand"), abs=0.01)
    assert tips(wrong + 9 * right) == []


def test_a_gain_must_stand_clear_of_the_noise_between_decks():
    wrong = decided("K 2", "hit", "3", history=[(tuple("23456") * 8, (), None, 5)])
    assert tips(50 * wrong, decks=4) == []
    assert not [*clear_changes([50 * wrong] * 4 + [50 * decided("K 2", "hit", "3")] * 2)]


def test_a_player_that_would_then_bust_itself_is_not_told_to_hit():
    stands = decided("K 2", "stand", "7")
    busts = [each for card in "789K" for each in decided(f"K {card}", "hit", "7")]
    assert tips(stands) == ["stands on hard 12 against 7, where hitting is better"]
    assert tips(stands + busts) == ["hits hard 17 to 20 against 7, where standing is better"]


def test_insurance_is_a_habit_of_its_own():
    asked = []
    deck = ["9", "A", "9", "9", *RANKS]
    play_game(deck, lambda _: "stand", insure=lambda view: bool(asked.append(view)), rules=CASINO)

    def answered(answer):
        return [
            Decision(asked[0], InsuranceAnswer(answer), InsuranceValues(e)) for e in (-0.3, 0.1)
        ]

    assert tips(answered("insure")) == ["takes insurance, where declining is better"]
    assert tips(answered("decline")) == []


@pytest.mark.parametrize(("sign", "trend"), [(1, "rise"), (-1, "fall")])
def test_bets_that_lose_come_first_and_are_said_to_fall_with_the_count(sign, trend):
    def bet(view):
        return 50 if sign * true_count(view) >= 2 else 5

    habits = habits_of(basic.decide, 240, Rules(preset="betting"), packs=40, bet=bet)
    (remark,) = habits.remarks()
    assert remark.startswith(f"Its bets {trend} ")
    if sign < 0:
        first = habits.costliest()[0]
        assert (first.action, first.better) == ("bet", "minimum")
        assert f"lose about {first.gain:.3f}" in remark


def test_swapped_numbers_get_a_hint_and_other_bad_play_does_not():
    def remarks(decide):
        return " ".join(habits_of(decide, 10, Rules()).remarks())

    assert "0 and 1 may be swapped" in remarks(lambda view: "stand" if view.total < 15 else "hit")
    assert remarks(lambda _: "hit") == remarks(lambda _: "stand") == ""


def test_only_what_no_chart_could_save_is_put_down_to_not_watching():
    chart, reckless = (habits_of(each, 2) for each in (basic.decide, lambda _: "stand"))
    assert chart.cost_of_not_watching() == pytest.approx(chart.total_cost(), abs=0.05)
    assert reckless.cost_of_not_watching() < reckless.total_cost() / 10


def test_a_player_that_finished_no_deck_has_no_advice():
    habits = Habits(CASINO, default_metric(CASINO))
    assert (habits.costliest(), habits.remarks(), habits.cost_of_not_watching()) == ([], [], None)


def test_the_awkward_decks_force_splits_and_insurance():
    def decide(view):
        wanted = "double" if view.total == 11 else "split"
        return wanted if wanted in view.actions else "stand"

    first = {
        name: play_game(deck, decide, insure=lambda _: True, rules=CASINO)[0]
        for name, deck in awkward_decks(CASINO).items()
    }
    assert len(first["a pair split three times"].hands) == 4
    assert first["a double after a split"].hands[0].actions == ("split", "double")
    assert [hand.cards for hand in first["split aces"].hands] == [("A", "A"), ("A", "K")]
    natural = first["a pair against a natural"]
    assert (natural.insurance, natural.gain) == (2.5, 0)


@needs_sandbox
@pytest.mark.long
def test_the_check_needs_no_config_and_finds_planted_habits(write):
    checkup = check(write("bot.py", SLOPPY), rules="casino", decks=33, seed=SEED)
    assert (checkup.results.baseline, checkup.results.decks["packs"]) == ("basic", 6)
    changes = {(habit.action, habit.better) for habit in checkup.habits}
    assert changes >= {("insure", "decline"), ("hit", "double"), ("hit", "stand")}
    gains = [habit["gain"] for habit in checkup.as_json()["habits"]]
    assert gains == sorted(gains, reverse=True) and sum(gains) < checkup.cost_of_mistakes
    assert {name: fault.position for name, fault in checkup.awkward.items() if fault} == {
        "a pair split three times": (
            "holding 8, K (18) against 6 after 3 splits, offered hit, stand and double"
        )
    }
    assert not checkup.untested_insure


@needs_sandbox
@pytest.mark.long
def test_an_insure_that_the_rules_never_call_gets_a_hint(write, unprobed):
    printed = bj_bench("check", write("bot.py", SLOPPY), "--decks", 2).stdout
    assert "not tested: these rules have no insurance; try --rules casino" in printed
