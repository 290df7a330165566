"""The forms that a submitted player may take."""

import pytest

from bj_bench.harness.commands.show import replay
from support.runs import CAUTIOUS, needs_sandbox, rows, tournament, with_native_players

pytestmark = [needs_sandbox, pytest.mark.usefixtures("unprobed")]

STAND_ON = """
    class Player:
        def __init__(self, limit):
            self.limit = limit
        def decide(self, view):
            return "hit" if view.total < self.limit else "stand"
"""

FORMS = {
    "a file named as a standard module": ("random.py", {"random.py": "import random\n" + CAUTIOUS}),
    "a package": (
        "bot",
        {"bot/__init__.py": "from .engine import decide", "bot/engine.py": CAUTIOUS},
    ),
    "a folder with a data file and a lazy import": (
        "bot",
        {
            "bot/limit.txt": "12",
            "bot/utils.py": "LIMIT = int(open('limit.txt').read())",
            "bot/player.py": """
                def decide(view):
                    import utils
                    return "hit" if view.total < utils.LIMIT else "stand"
            """,
        },
    ),
    "a batch player beside a helper called player.py": (
        "bot",
        {
            "bot/__init__.py": "def decide_batch(views): return views.total < 12",
            "bot/player.py": "",
        },
    ),
    "a function beside a helper called Player": ("bot.py", {"bot.py": CAUTIOUS + "Player = int"}),
    "a dataclass": (
        "bot.py",
        {
            "bot.py": """
                from __future__ import annotations
                import dataclasses
                @dataclasses.dataclass
                class Player:
                    limit: int = 12
                    def decide(self, view):
                        return "hit" if view.total < self.limit else "stand"
            """
        },
    ),
}


@with_native_players
@pytest.mark.parametrize("form", FORMS)
def test_each_form_plays_as_the_built_in_does(write, form):
    path, files = FORMS[form]
    for name, source in files.items():
        write(name, source)
    results = tournament(["cautious", {"path": path, "name": "entry"}], 20)
    assert rows(results, "entry") == rows(results, "cautious")


def test_params_reach_the_class(write):
    path = str(write("stand_on.py", STAND_ON))
    entries = [{"path": path, "name": str(limit), "params": {"limit": limit}} for limit in (12, 19)]
    results = tournament(["cautious", *entries], 20)
    assert rows(results, "12") == rows(results, "cautious") != rows(results, "19")


def test_each_game_has_a_new_player_and_its_own_params(write):
    source = """
        class Player:
            def __init__(self, seen):
                self.seen = seen["views"]
            def decide(self, view):
                assert not self.seen or self.seen[-1].cards_left > view.cards_left
                self.seen.append(view)
                return "stand"
    """
    entry = {"path": str(write("bot.py", source)), "params": {"seen": {"views": []}}}
    assert tournament([entry], 20).players[0].faults == 0


def test_a_sweep_plays_every_combination(write):
    sweep = {"path": str(write("stand_on.py", STAND_ON)), "sweep": {"limit": [12, 17]}}
    results = tournament(["cautious", "threshold", sweep], 20)
    assert rows(results, "stand_on limit=12") == rows(results, "cautious")
    assert rows(results, "stand_on limit=17") == rows(results, "threshold")


def test_two_entries_each_have_their_own_utils_and_engine(write):
    for team, limit in (("low", 12), ("high", 17)):
        write(f"teams/{team}/utils.py", f"LIMIT = {limit}")
        write(f"teams/{team}/engine.py", "from utils import LIMIT")
        write(f"teams/{team}/player.py", "import engine\n" + CAUTIOUS.replace("12", "engine.LIMIT"))
    results = tournament(["cautious", "threshold", "teams/*"], 20)
    assert rows(results, "low") == rows(results, "cautious")
    assert rows(results, "high") == rows(results, "threshold")


def test_no_entry_can_stop_a_run_by_its_name_or_its_shape(write):
    write("entries/cautious.py", CAUTIOUS)
    write("entries/shapeless/a.py", "")
    write("entries/shapeless/b.py", "")
    results = tournament(["cautious", "entries/*"])
    names = [each.name for each in results.players]
    assert names == ["cautious", "entries/cautious.py", "shapeless"]
    assert "no player (it holds a.py and b.py)" in results.players[-1].fault_reports[0].message


@with_native_players
@pytest.mark.parametrize(
    "bettor", ["def bet(view): return 15", "def bet_batch(views): return views.total + 15"]
)
def test_a_modules_bet_counts_beside_a_class(write, bettor):
    entry = {"path": str(write("bot.py", f"{STAND_ON}\n    {bettor}")), "params": {"limit": 12}}
    folder = tournament([entry], 1, rules="betting").folder
    assert {each.bet for each in replay(folder, 1)[0].rounds} == {15}
