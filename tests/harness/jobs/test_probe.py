"""What is noticed about an entry: state in its globals, chance, and copied play."""

import shutil

import pytest

from support.runs import CAUTIOUS, ROOT, needs_sandbox, player, rows, tournament

pytestmark = needs_sandbox

COUNTS_IN_A_CLASS = """
    class Player:
        def __init__(self):
            self.tens = 0
        def decide(self, view):
            self.tens += view.up_value == 10
            return "hit" if view.total < 12 + self.tens else "stand"
"""
COUNTS_IN_A_GLOBAL = """
    tens, game = 0, None
    def decide(view):
        global tens, game
        if {resets} and view.rng is not game:
            tens, game = 0, view.rng
        tens += view.up_value == 10
        return "hit" if view.total < 12 + tens else "stand"
"""
BETS_BY_A_GLOBAL = """
    count = 0
    def bet(view):
        global count
        last = view.history[-1:]
        shown = [card for played in last for card in played.player + played.croupier]
        tags = [1 if card in "23456" else 0 if card in "789" else -1 for card in shown]
        count = count + sum(tags) if last else 0
        return 50 if 52 * count >= 4 * view.cards_left else 5
    def decide(view):
        return "stand"
"""


@pytest.mark.parametrize("resets", [True, False])
@pytest.mark.long
def test_a_count_in_globals_is_noticed_and_gets_the_games_of_one_deck_at_a_time(write, resets):
    write("tidy.py", COUNTS_IN_A_CLASS)
    write("untidy.py", COUNTS_IN_A_GLOBAL.format(resets=resets))
    results = tournament(["tidy.py", "untidy.py"], 40)
    tidy, untidy = player(results, "tidy"), player(results, "untidy")
    assert (tidy.flags, tidy.lockstep) == (["identical"], True)
    assert (untidy.flags, untidy.lockstep) == (["identical", "global_state"], False)
    assert rows(results, "untidy") == rows(results, "tidy")


@pytest.mark.long
def test_lockstep_can_be_turned_off_for_the_run_or_for_one_player(write):
    path = str(write("untidy.py", COUNTS_IN_A_GLOBAL.format(resets=True)))
    for results in (
        tournament([path], lockstep=False),
        tournament([{"path": path, "lockstep": False}]),
    ):
        assert (results.players[0].flags, results.players[0].lockstep) == ([], False)


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        ("view.rng", []),
        ("random", []),
        ("random.SystemRandom()", ["irreproducible"]),
    ],
)
def test_only_unseeded_chance_is_irreproducible(write, source, flags):
    bot = write(
        "bot.py", f"import random\ndef decide(view): return {source}.choice(['hit', 'stand'])"
    )
    assert tournament([str(bot)]).players[0].flags == flags


@pytest.mark.long
def test_identical_decisions_are_flagged_and_one_different_habit_is_not(write):
    write("a.py", CAUTIOUS)
    write("b.py", "def decide(v): return ['hit', 'stand'][v.total >= 12]")
    write("c.py", "def decide(v): return ['hit', 'stand'][v.total >= 12 + v.soft]")
    results = tournament(["cautious", "a.py", "b.py", "c.py"], 300)
    assert {each.name: (each.flags, each.identical_to) for each in results.players} == {
        "cautious": ([], ["a", "b"]),
        "a": (["identical"], ["cautious", "b"]),
        "b": (["identical"], ["cautious", "a"]),
        "c": ([], []),
    }


@pytest.mark.long
def test_a_copy_of_custom_is_flagged_though_custom_is_not_playing():
    shutil.copytree(ROOT / "players/custom", "copied")
    shutil.copy(ROOT / "players/counter.py", "near.py")
    results = tournament(["./copied", "near.py"])
    assert player(results, "copied").flags == ["plays_as_custom"]
    assert player(results, "near").flags == []


@pytest.mark.long
def test_a_running_count_in_a_global_is_noticed_though_it_seldom_changes_a_bet(write):
    write("untidy.py", BETS_BY_A_GLOBAL)
    (untidy,) = tournament(["untidy.py"], 2, rules="casino").players
    assert (untidy.flags, untidy.lockstep) == (["global_state"], False)
