"""Completing a counting system. Most tests allow no split, which makes solving far quicker."""

from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np
import pytest

from bj_bench.engine import Rules
from bj_bench.harness.entrants.best_chart import best_chart
from bj_bench.harness.entrants.counting import NEVER, System
from bj_bench.harness.entrants.systems.reading import read_system
from bj_bench.harness.solving.ramp import best_bets
from bj_bench.harness.solving.system import solve_system
from bj_bench.harness.solving.tags import Tags
from bj_bench.harness.solving.terms import effects_of_removal
from support.runs import ROOT

CASINO = Rules(preset="casino")
QUICK = Rules(preset="casino", split_hands=1)


def shipped(name):
    return read_system(ROOT / f"configs/systems/{name}.yaml")


def tags_of(system, times=1):
    return System({value: times * tag for value, tag in system.tags.items()}, system.start)


@pytest.mark.long
def test_the_forecast_agrees_with_a_separate_simulator():
    solved = solve_system(replace(shipped("hi_lo"), indices={}, insure=NEVER), CASINO, 6, spread=8)
    assert 100 * solved.gain == pytest.approx(0.396, abs=0.022)
    flat = sum(each.frequency * each.edge for each in solved.counts)
    assert 100 * flat == pytest.approx(-0.427, abs=0.012)


@pytest.mark.long
@pytest.mark.parametrize("name", ["ko", "hi_opt_2", "omega_2", "zen"])
def test_a_shipped_system_is_what_its_tags_give(name):
    assert solve_system(tags_of(shipped(name)), CASINO, 6, spread=8).system == shipped(name)


@pytest.mark.long
def test_the_betting_correlations_are_the_published_ones():
    effects = effects_of_removal(frozenset(best_chart(CASINO, 6).items()), CASINO, 6)
    published = {"hi_lo": 0.97, "ko": 0.98, "hi_opt_2": 0.91, "omega_2": 0.92, "zen": 0.96}
    found = {name: Tags(shipped(name)).correlation(effects) for name in published}
    assert found == pytest.approx(published, abs=0.01)


def test_halving_the_tags_of_a_running_count_merges_its_counts_in_twos():
    whole, halves = (
        solve_system(replace(tags_of(shipped("hi_lo"), times), start=0, indices={}), QUICK, 2, 8)
        for times in (1, 0.5)
    )
    assert halves.betting_correlation == pytest.approx(whole.betting_correlation)
    frequency = {each.count: each.frequency for each in whole.counts}
    for each in halves.counts:
        merged = frequency.get(2 * each.count, 0) + frequency.get(2 * each.count + 1, 0)
        assert each.frequency == pytest.approx(merged, abs=2e-6)


def test_a_count_of_tens_insures_exactly_when_a_third_of_the_cards_are_tens():
    tags = dict.fromkeys(range(2, 12), 1) | {10: -2}
    system = System(tags, start=3 * 32 - 104, ramp={}, indices={})  # it counts 3 * tens - cards
    assert solve_system(system, QUICK, 2, 8).system.insure in (0, 1)  # at 0 it gains nothing


def test_the_bets_are_the_best_of_all_that_never_fall():
    frequencies = np.array([0.4, 0.3, 0.15, 0.08, 0.05, 0.02])
    edges = np.array([-0.01, -0.002, 0.004, 0.009, 0.015, 0.03])

    def merit(bets):
        return frequencies @ (edges * bets) / np.sqrt(frequencies @ np.square(bets))

    best = max(combinations_with_replacement(range(1, 9), len(edges)), key=merit)
    assert best_bets(frequencies, edges, spread=8).tolist() == [*best]
