"""The one seat of charts, counting systems, `basic` and `hi_lo`."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from bj_bench.engine import RANKS, VALUES, Rules
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.offers import actions_in
from bj_bench.harness.core.metrics import default_metric
from bj_bench.harness.entrants.best_chart import best_chart
from bj_bench.harness.entrants.built_in_systems import built_in_system
from bj_bench.harness.entrants.chart_cells import TOTALS
from bj_bench.harness.entrants.counting import CountingSystem, action_in
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.entrants.kinds import DebuggedModule
from bj_bench.harness.entrants.systems.reading import SystemFile
from bj_bench.harness.jobs.job import Job
from bj_bench.players import basic, hi_lo
from support.runs import ROOT, SEED

TAGS = "tags: {2-6: 1, 7-9: 0, 10: -1, A: -1}\n"
OVER_BASIC = "chart: configs/charts/basic_strategy.csv\n"
HI_LO = f"""{TAGS}
ramp: {{2: 2, 3: 4, 4: 6, 5: 8}}
insure: 3
indices:
  hard 16 v 10: stand from 0
  hard 16 v 9: stand from 5
  hard 15 v 10: stand from 4
  hard 13 v 2: stand from -1
  hard 13 v 3: stand from -2
  hard 12 v 2: stand from 3
  hard 12 v 3: stand from 2
  hard 12 v 4: stand from 0
  hard 12 v 5: stand from -2
  hard 12 v 6: stand from -1
  hard 11 v A: double from 1
  hard 10 v 10: double from 4
  hard 10 v A: double from 4
  hard 9 v 2: double from 1
  hard 9 v 7: double from 3
  pair 10 v 5: split from 5
  pair 10 v 6: split from 4
"""
CASINO = Rules(preset="casino")
NO_DOUBLE_AFTER_SPLIT = Rules(preset="casino", double_after_split=False)


def read(text):
    return SystemFile(ROOT / "system.yaml", text).system


def digest(player, decks, rules):
    result = Job(Entrant("a", "a", player), decks, rules, metric=default_metric(rules))()
    assert not result.faults
    return result.digest


def in_python(module):
    return DebuggedModule(Path(module.__file__))


@pytest.mark.parametrize(
    ("settings", "packs"),
    [
        ({"preset": "casino"}, 6),
        ({"preset": "casino", "surrender": True, "double_after_split": False, "pot": 60}, 2),
        ({"preset": "casino", "peek": False, "resplit_aces": True, "max_bet": 25}, 2),
        ({"preset": "casino", "penetration": 1, "double": "10-11", "split_hands": 2}, 1),
        ({"preset": "casino", "reshuffle": True, "soft_17": "hit"}, 1),
        ({"preset": "casino", "rounds": 2}, 70),  # too many of a rank to count in a byte
        ({"preset": "betting", "pot": 40}, 1),
        ({}, 1),
    ],
)
def test_the_file_for_hi_lo_and_the_built_in_play_as_its_python_does(settings, packs):
    decks, rules = shuffled_decks(SEED, range(40), packs=packs), Rules(**settings)
    players = CountingSystem(read(HI_LO + OVER_BASIC), ""), Entrant.built_in("hi_lo").player
    expected = digest(in_python(hi_lo), decks, rules)
    assert [digest(each, decks, rules) for each in players] == [expected, expected]


def test_so_they_do_on_decks_that_are_not_whole_packs():
    whole = shuffled_decks(SEED, range(40), packs=2)
    decks = Decks.from_rows([bytes(whole.cards[row, : 30 + row]) for row in range(40)])
    system = CountingSystem(read(HI_LO + OVER_BASIC), "")
    assert digest(system, decks, CASINO) == digest(in_python(hi_lo), decks, CASINO)


def every_decision(rules):
    """Yield each total, softness and up value with each set of offers that it could meet."""
    for kind, up, extras in product(TOTALS, range(2, 12), range(8)):
        offered = actions_in(extras << 3 | 0b110)
        for total in TOTALS[kind]:
            may_be_a_pair = total == 12 if kind == "soft" else total % 2 == 0
            if (may_be_a_pair or "split" not in offered) and (
                rules.surrender or "surrender" not in offered
            ):
                yield total, kind == "soft", up, offered


@pytest.mark.parametrize("double_after_split", [True, False])
def test_every_cell_at_every_count_is_the_python_players(double_after_split):
    rules = replace(CASINO, surrender=True, double_after_split=double_after_split)
    hands = [*every_decision(rules)]

    def moves(system, count):
        chart = system.chart_at(count, rules)
        return [action_in(chart, *hand, rules) for hand in hands]

    expected = [basic.look_up(*hand, double_after_split) for hand in hands]
    assert moves(built_in_system("basic"), 0) == expected
    for count in range(-3, 7):
        expected = [hi_lo.look_up(count, *hand, double_after_split) for hand in hands]
        assert moves(built_in_system("hi_lo"), count) == expected
        assert moves(read(HI_LO + OVER_BASIC), count) == expected


def test_under_the_default_rules_the_file_for_hi_lo_needs_no_chart():
    system, decks = read(HI_LO), shuffled_decks(SEED, range(1000), packs=6)
    ours = CountingSystem(replace(system, chart=best_chart(CASINO, 6)), "")
    assert digest(ours, decks, CASINO) == digest(Entrant.built_in("hi_lo").player, decks, CASINO)


@pytest.mark.parametrize(
    ("indices", "hand", "rules", "at_it", "below_it"),
    [
        ("hard 16 v 10: stand from 0", (16, False, 10, "surrender"), CASINO, *["surrender"] * 2),
        ("hard 16 v 10: stand from 0", (16, False, 10, "split"), CASINO, "split", "split"),
        (
            "hard 16 v 10: surrender from 0",
            (16, False, 10, "surrender"),
            CASINO,
            "surrender",
            "hit",
        ),
        ("soft 18 v 3: double from 0", (18, True, 3, "double"), CASINO, "double", "stand"),
        ("soft 19 v 6: double from 0", (19, True, 6, ""), CASINO, "stand", "stand"),
        ("pair 9 v 2: split from 0", (18, False, 2, "split"), CASINO, "split", "stand"),
        (
            "pair 8 v 10: split from 0",
            (16, False, 10, "split surrender"),
            CASINO,
            "split",
            "surrender",
        ),
        ("pair 8 v 10: stand from 0", (16, False, 10, "split"), CASINO, "stand", "split"),
        ("pair 4 v 5: split from 0", (8, False, 5, "split"), NO_DOUBLE_AFTER_SPLIT, "split", "hit"),
        (
            "hard 12 v 2: stand from 0",
            (12, False, 2, "split"),
            NO_DOUBLE_AFTER_SPLIT,
            "stand",
            "hit",
        ),
        (
            "pair 8 v 10: split from 0, hard 16 v 10: stand from -1",
            (16, False, 10, "split"),
            CASINO,
            "split",
            "stand",
        ),
        (
            "soft 18 v A: [double from 0, stand from -5]",
            (18, True, 11, "double"),
            CASINO,
            "double",
            "stand",
        ),
    ],
)
def test_an_index_changes_its_cell(indices, hand, rules, at_it, below_it):
    system, (*hand, extra) = read(f"{TAGS}{OVER_BASIC}indices: {{{indices}}}"), hand
    charts = (system.chart_at(count, rules) for count in (0, -1))
    actions = [action_in(chart, *hand, f"hit stand {extra}".split(), rules) for chart in charts]
    assert actions == [at_it, below_it]


RUNNING = """
import math
from bj_bench.players import basic

TAGS = {tags}

def count(view):
    seen = {{rank: 4 * view.packs - left for rank, left in view.unseen.items()}}
    running = sum(TAGS[rank] * cards for rank, cards in seen.items())
    return math.floor({count})

def bet(view):
    return 15 if count(view) >= 1 else 10 if count(view) >= -2 else 5

def insure(view):
    return count(view) >= -1

def decide(view):
    if (view.total, view.soft, view.up_value) == (15, False, 10) and count(view) >= 0:
        return "stand"
    return basic.decide(view)
"""


@pytest.mark.parametrize("reshuffle", [False, True])
@pytest.mark.parametrize(
    ("nine", "start", "count"),
    [(0, "start: -2", "running - 2"), (-0.5, "", "52 * running / sum(view.unseen.values())")],
)
def test_halves_and_running_counts_are_rounded_down(write, nine, start, count, reshuffle):
    system = read(
        f"tags: {{2: .5, 3-4: 1, 5: 1.5, 6: 1, 7: .5, 8: 0, 9: {nine}, 10-A: -1}}\n{start}\n"
        f"{OVER_BASIC}ramp: {{-2: 2, 1: 3}}\ninsure: -1\nindices: {{15 v 10: stand from 0}}"
    )
    tags = {rank: system.tags[VALUES[rank]] for rank in RANKS}
    module = DebuggedModule(write("counts.py", RUNNING.format(tags=tags, count=count)))
    decks, rules = shuffled_decks(SEED, range(30), packs=2), replace(CASINO, reshuffle=reshuffle)
    assert digest(CountingSystem(system, ""), decks, rules) == digest(module, decks, rules)
