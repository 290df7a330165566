"""Every kind of player under the casino rules, against `play_game` on the same shoes."""

import runpy
import shutil
import subprocess
from dataclasses import replace
from itertools import product

import pytest

from bj_bench import harness
from bj_bench.engine import RANKS, VALUES, Rules, play_game, transcript
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.history import finished_rounds
from bj_bench.engine.transcript import BETWEEN_GAMES
from bj_bench.harness import new_player
from bj_bench.harness.config.arguments import named_entrants
from bj_bench.harness.config.entries import Finder
from bj_bench.harness.config.players import find_entrants
from bj_bench.harness.config.schema import PlayerSection
from bj_bench.harness.core.scratch import scratch_folder
from bj_bench.harness.entrants.charts import load_chart
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.entrants.kinds import DebuggedModule
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.sandbox.native import ProcessSandbox
from bj_bench.harness.seats.module import ModuleSeat
from support.runs import CAUTIOUS, ROOT, SEED, in_each_sandbox

CASINO = Rules(preset="casino", surrender=True, resplit_aces=True)
SHOES = shuffled_decks(SEED, range(8), 6)
WHOLE_CHART = ROOT / "configs/charts/basic_strategy.csv"
UNCONFINED = ProcessSandbox().prepared()

# One strategy that takes every action, as each kind of player.
FUNCTIONS = """
def decide(view):
    offered = sorted(map("stand hit double split surrender".split().index, view.actions))
    return 3 if 3 in offered else offered[(view.cards_left + view.splits) % len(offered)]

def bet(view):
    return 5 + 5 * (int(view.pot) % 3)

def insure(view):
    return view.total % 2
"""
CLASS = "class Player:" + FUNCTIONS.replace("\n", "\n    ").replace(
    "(view)", "(self, view)"
).rstrip(" ")
BATCHES = """
import numpy as np

def decide_batch(views):
    nth = (views.cards_left + views.splits) % views.actions.sum(axis=1)
    chosen = (views.actions.cumsum(axis=1) > nth[:, None]).argmax(axis=1)
    return np.array(list("shdpr"))[np.where(views.actions[:, 3], 3, chosen)]

def bet_batch(views):
    return 5 + 5 * (views.pot // 1 % 3)

def insure_batch(views):
    return views.total % 2 == 1
"""
PROGRAM = """
import sys
assert input() == "start casino first stand compare 100000 50 4 0 0.75 3:2 any 1 4 1 1 1"
print("ready insure", flush=True)
actions = "stand hit double split surrender".split()
for words in map(str.split, sys.stdin):
    if words[0] == "bet":
        answer = 5 + 5 * (int(words[19]) % 3)
    elif words[0] == "insure":
        assert len(words) == 26
        answer = ["No", "yes"][int(words[2]) % 2]
    else:
        offered = sorted(map(actions.index, words[26].split(",")))
        answer = 3 if 3 in offered else offered[(int(words[5]) + int(words[27])) % len(offered)]
        assert 3 not in offered or len(words[23].split(",")) == 2
    print(answer, flush=True)
"""
# It was written for the betting rules, and knows no other kind of line.
BETTING_PROGRAM = """
import sys
pot, max_bet, cut_card, reshuffle = map(int, input().split()[5:9])
print("ready", flush=True)
for words in map(str.split, sys.stdin):
    if words[0] == "bet":
        print(max_bet if [*map(int, words[1:])][18] > pot else 5, flush=True)
    else:
        assert words[0] == "decide" and int(words[24]) >= int(words[25])
        print("hit" if int(words[2]) < 15 else "stand", flush=True)
"""


def play(entrant, rules=CASINO, decks=SHOES):
    return Job(entrant, decks, rules, sandbox=UNCONFINED, logs_wanted=len(decks))()


def games(entrant, rules=CASINO):
    result = play(entrant, rules)
    assert result.faults == []
    return [*map(finished_rounds, result.logs)]


def expected(decide, rules=CASINO, **methods):
    return [play_game(SHOES.ranks(at), decide, rules=rules, **methods) for at in range(len(SHOES))]


@pytest.fixture
def debugged(write):
    return lambda code: Entrant("bot", "bot.py", DebuggedModule(write("bot.py", code)))


@pytest.fixture
def submitted():
    with scratch_folder() as scratch:
        yield lambda path: named_entrants(path, scratch)[0]


@pytest.fixture
def program(write, tmp_path):
    def program(code):
        section = PlayerSection(command=["python", str(write("bot.txt", code))])
        return find_entrants(section, Finder(tmp_path, scratch))[0]

    with scratch_folder() as scratch:
        yield program


def methods_of(file):
    found = runpy.run_path(str(file))
    return {name: found[name] for name in ("decide", "bet", "insure")}


@pytest.fixture
def every_action(write):
    played = expected(**methods_of(write("functions.py", FUNCTIONS)))
    rounds = [each for game in played for each in game]
    taken = {action for each in rounds for hand in each.hands for action in hand.actions}
    assert taken == {*CASINO.spec.actions} and any(each.insurance for each in rounds)
    return played


def test_python_players_take_every_action(debugged, every_action):
    declining = FUNCTIONS + "def insure_batch(views): return NotImplemented"
    for code in (FUNCTIONS, CLASS, BATCHES, declining):
        assert games(debugged(code)) == every_action


def test_a_program_takes_every_action(program, every_action):
    assert games(program(PROGRAM)) == every_action


def test_a_program_for_the_betting_rules_plays_unchanged(program):
    assert games(program(BETTING_PROGRAM)) == expected(
        lambda view: view.total < 15, bet=lambda view: 50 if int(view.pot) > CASINO.pot else 5
    )


@in_each_sandbox
def test_a_sandbox_plays_what_a_player_has_methods_for(write, sandbox, unprobed, every_action):
    shoes = write("shoes.txt", "\n".join(";".join(SHOES.ranks(at)) for at in range(len(SHOES))))
    for code, played in (
        (FUNCTIONS, every_action),
        (CAUTIOUS, expected(lambda view: view.total < 12)),
    ):
        shown = harness.play(shoes, write("bot.py", code), rules=CASINO, sandbox=sandbox)
        assert shown.transcript == BETWEEN_GAMES.join(
            transcript("bot", rounds, pot=CASINO.pot) for rounds in played
        )


@pytest.mark.long
def test_a_crash_over_insurance_costs_only_its_own_shoe(write, submitted, every_action):
    crashes = """
import os
def insure_batch(views):
    return os._exit(3) if 4 in views.deck else views.total % 2
"""
    result = play(submitted(write("bot.py", BATCHES + crashes)))
    assert [(fault.deck, fault.kind) for fault in result.faults] == [(4, "crash")]
    played = zip(map(finished_rounds, result.logs), every_action, strict=True)
    assert [deck for deck, (ours, right) in enumerate(played, 1) if ours != right] == [4]


def test_a_process_is_not_asked_what_it_has_no_method_for(write, submitted, monkeypatch):
    asked, ask = set(), ModuleSeat.ask
    monkeypatch.setattr(
        ModuleSeat, "ask", lambda it, turn: asked.add(turn.question) or ask(it, turn)
    )
    assert games(submitted(write("bot.py", CAUTIOUS))) == expected(lambda view: view.total < 12)
    assert asked == {"decide"}


@pytest.mark.parametrize("preset", ["workshop", "betting"])
def test_older_rules_take_no_notice_of_insure(debugged, preset):
    bot = debugged(
        CAUTIOUS + "def insure(): raise ValueError\ndef insure_batch(): raise ValueError\n"
    )
    rules, decks = Rules(preset=preset), shuffled_decks(SEED, range(9))
    assert play(bot, rules, decks).digest == play(Entrant.built_in("cautious"), rules, decks).digest


OFFERED = "'hit', 'stand', 'double' or 'surrender'"
ACE_UP = Decks.from_rows([bytes(map(RANKS.index, ["9", "A", "7", "5", "2", "2", "2", "2"]))])


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("decide = lambda view: 'split'", f"answered 'split', not {OFFERED}"),
        ("decide = lambda view: 'fold'", f"answered 'fold', not {OFFERED}"),
        ("decide = lambda view: 6", f"answered 6, not {OFFERED}"),
        ("decide_batch = lambda views: [3]", f"answered 'split', not {OFFERED}"),
        ("decide_batch = lambda views: [7]", f"other than True or False, {OFFERED}"),
        ("insure = lambda view: None", "answered None to insurance, not True or False"),
        ("insure = lambda view: 'no'", "answered 'no' to insurance, not True or False"),
        ("insure = lambda view: 2", "answered 2 to insurance, not True or False"),
        ("insure_batch = lambda views: ['no']", "other than True or False to insurance"),
    ],
)
def test_a_wrong_answer_is_a_fault_that_lists_the_right_ones(debugged, code, message):
    (fault,) = play(debugged(CAUTIOUS + code), decks=ACE_UP).faults
    assert fault.kind == "illegal" and fault.message.endswith(message)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("no split", f"answered 'split', not {OFFERED}"),
        ("no fold", f"answered 'fold', not {OFFERED}"),
        ("stand", "answered 'stand', not 'yes' or 'no'"),
    ],
)
def test_so_is_a_programs(program, answers, message):
    code = (
        f"for answer in ['ready insure', 5, *{answers.split()}]: input(); print(answer, flush=True)"
    )
    (fault,) = play(program(f"{code}\ninput()"), decks=ACE_UP).faults
    assert fault.kind == "illegal" and fault.message.startswith(message)


def basic_strategy(view):
    """The whole chart, as rules of thumb."""
    up, total, das = view.up_value, view.total, view.rules.double_after_split
    splits_against = {
        2: range(2 if das else 4, 8),
        3: range(2 if das else 4, 8),
        4: (5, 6) if das else (),
        6: range(2 if das else 3, 7),
        7: range(2, 8),
        8: range(12),
        9: (2, 3, 4, 5, 6, 8, 9),
        11: range(12),
    }
    if "split" in view.actions and up in splits_against.get(VALUES[view.hand[0]], ()):
        return "split"
    if view.soft:
        doubles = {13: 5, 14: 5, 15: 4, 16: 4, 17: 3, 18: 3}.get(total, 7) <= up <= 6
        stands = total > 18 or (total == 18 and up <= 8)
    else:
        doubles = up in {9: range(3, 7), 10: range(10), 11: range(11)}.get(total, ())
        stands = total >= (17 if up > 6 else 12 if up >= 4 else 13)
        if "surrender" in view.actions and (total, up) in [(15, 10), (16, 9), (16, 10), (16, 11)]:
            return "surrender"
    return "double" if doubles and "double" in view.actions else "stand" if stands else "hit"


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"surrender": True, "resplit_aces": True, "peek": False},
        {"surrender": True, "split_hands": 1, "double": "10-11"},
        {"double_after_split": False, "pot": 10},
    ],
)
def test_a_chart_plays_every_cell(settings):
    rules, cards = Rules(preset="casino", **settings), [*range(10)]
    deals = [bytes([*deal, 6, *deal[::2], *cards * 2]) for deal in product(cards, repeat=3)]
    rules, decks = replace(rules, penetration=0.01), Decks.from_rows(deals)
    result = play(Entrant("chart", "chart", load_chart(WHOLE_CHART)), rules, decks)
    assert [*map(finished_rounds, result.logs)] == [
        play_game(decks.ranks(at), basic_strategy, rules=rules) for at in range(len(decks))
    ]


def test_the_whole_chart_hits_and_stands_as_the_short_one():
    whole, short = (
        load_chart(WHOLE_CHART.with_stem(name)) for name in ("basic_strategy", "casino")
    )
    decks = shuffled_decks(SEED, range(500))
    assert (
        len({play(Entrant("", "", chart), Rules(), decks).digest for chart in (whole, short)}) == 1
    )


@pytest.mark.parametrize(
    ("row", "double_after_split", "actions"),
    [
        ("soft 12,P", False, ("split",)),
        ("pair A,Ps", False, ("stand",)),
        ("pair A,Pd", False, ("double",)),
        ("pair A,Y/N", False, ("hit", "hit")),
        ("pair A,Y/N", True, ("split",)),
    ],
)
def test_a_split_with_a_second_choice_needs_doubling_after_it(
    write, row, double_after_split, actions
):
    hand, move = row.split(",")
    lines = [
        each
        for each in WHOLE_CHART.read_text().splitlines()
        if not each.startswith(("soft 12", "pair A"))
    ]
    chart = load_chart(write("chart.csv", "\n".join([*lines, hand + f",{move}" * 10])))
    rules = Rules(preset="casino", double_after_split=double_after_split)
    deck = Decks.from_rows([bytes(map(RANKS.index, ["A", "9", "A", "9", "3", "4", "2"]))])
    (log,) = play(Entrant("chart", "chart", chart), rules, deck).logs
    assert finished_rounds(log)[0].hands[0].actions[: len(actions)] == actions


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")
def test_the_cpp_starter_plays_as_the_python_one(submitted):
    source = new_player("fast.cpp", rules="casino")
    subprocess.run(["c++", "-Wall", "-Werror", "-o", "fast", source], check=True)
    assert games(submitted("./fast")) == expected(**methods_of(new_player("a.py", rules="casino")))
