"""The words for a player's mistakes under the casino rules."""

import pytest

from bj_bench.engine import RANKS, Action, Rules, action_values, make_view
from bj_bench.engine.decks.awkward import awkward_decks
from bj_bench.engine.game import play_game
from bj_bench.harness import check
from bj_bench.harness.analysis.decisions import Decision
from bj_bench.harness.analysis.insurance import InsuranceAnswer, InsuranceValues
from bj_bench.harness.analysis.mistakes import by_better_action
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


def decided(hand, action, up_cards, **position):
    views = [make_view(hand.split(), up, rules=CASINO, **position) for up in up_cards.split()]
    return [Decision(view, Action(action), action_values(view).times(5)) for view in views]


def habits(decisions):
    """Each with how often it was wrong, and how often it was done."""
    found = by_better_action(decisions).items()
    return {words: (sum(map(bool, costs)), len(costs)) for words, costs in found if any(costs)}


@pytest.mark.parametrize(
    ("plays", "expected"),
    [
        (
            [("6 5", "hit", "2 4 6 K A"), ("2 4 5", "hit", "5")],
            {"hits hard 11 against 2 to 10, where doubling is better": (4, 4)},
        ),
        (
            [("A 7", "stand", "2 3 6 7 9 K")],
            {
                "stands on soft 18 against 3 to 6, where doubling is better": (2, 2),
                "stands on soft 18 against 9 and 10, where hitting is better": (2, 2),
            },
        ),
        ([("8 8", "stand", "5 6"), ("8 8", "hit", "7")], {"never splits 8s": (3, 3)}),
        (
            [("9 9", "stand", "4 6 7 8 9"), ("9 9", "split", "2")],
            {"does not split 9s against 4 to 6, 8 and 9": (4, 4)},
        ),
        (
            [("K Q", "split", "2 A")],
            {"splits 10s against any up card, where standing is better": (2, 2)},
        ),
    ],
)
def test_a_habit_names_the_better_action_and_the_up_cards(plays, expected):
    assert habits(each for play in plays for each in decided(*play)) == expected


def test_a_play_that_is_right_from_a_full_shoe_is_blamed_on_the_count():
    low = tuple("23456") * 8
    history = [(low, (), None, 5)]
    decisions = decided("K 2", "hit", "3", history=history) + decided("K 2", "hit", "2 3")
    assert habits(decisions) == {"hits hard 12 against 3 when the count favours standing": (1, 2)}


def test_insurance_is_a_habit_of_its_own():
    views = []
    deck = ["9", "A", "9", "9", *RANKS]
    play_game(deck, lambda _: "stand", insure=lambda view: bool(views.append(view)), rules=CASINO)

    def answered(answer, value):
        return Decision(views[0], InsuranceAnswer(answer), InsuranceValues(value))

    taken = [answered("insure", -0.2), answered("insure", 0.1)]
    assert habits(taken) == {"takes insurance": (1, 2)}
    assert habits([*taken, answered("decline", 0.1)]) == {
        "takes insurance when too few tens are left": (1, 2),
        "declines insurance when the count favours it": (1, 1),
    }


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
    checkup = check(write("bot.py", SLOPPY), rules="casino", decks=12, seed=SEED)
    assert (checkup.results.baseline, checkup.results.decks["packs"]) == ("basic", 6)
    found = {habit.description: habit for habit in checkup.habits}
    assert "takes insurance" in found
    assert any(words.startswith("hits hard 11") and "doubling" in words for words in found)
    assert sum(each.cost for each in checkup.habits) == pytest.approx(
        checkup.cost_of_mistakes, rel=0.01
    )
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
