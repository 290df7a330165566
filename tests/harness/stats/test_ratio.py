"""Ratio estimates, their intervals, and the formulas of risk."""

import math

import numpy as np
import pytest

from bj_bench.harness.stats import risk
from bj_bench.harness.stats.compare import mean_interval
from bj_bench.harness.stats.ratio import Ratio


def ratio_of(gains, amounts, scale=1):
    ratio = Ratio(scale)
    for part in np.array_split(np.arange(len(gains)), 3):
        ratio.add(gains[part], amounts[part])
    return ratio


def steady(rng, size):
    """Each of a deck's 1 to 40 rounds wins or loses 1, for a mean of -0.5."""
    rounds = rng.integers(1, 41, size)
    return 2 * rng.binomial(rounds, 0.25) - rounds, rounds


def doubling(rng, size):
    """Fair bets, which gain 1 a deck but for the one deck in 256 that loses 255."""
    tries = np.minimum(rng.geometric(0.5, size), 9)
    return np.where(tries == 9, -255, 1), np.minimum(tries, 8)


@pytest.mark.parametrize("factor", [1, 10**13])
def test_the_sums_are_exact_however_large_the_bets(factor):
    gains, amounts = steady(np.random.default_rng(1), 500)
    ratio = ratio_of(gains * factor, amounts * factor, scale=2)
    assert ratio.estimate == gains.sum() / amounts.sum() / 2
    assert ratio.covariance == pytest.approx(np.cov(gains, amounts)[0, 1] * factor**2 / 2)


def test_a_long_runs_interval_is_about_twice_the_delta_methods():
    gains, rounds = steady(np.random.default_rng(2), 100_000)
    ratio = ratio_of(gains, rounds)
    error = np.std(gains - ratio.estimate * rounds) / rounds.mean() / math.sqrt(len(gains))
    low, high = ratio.interval(40, 40)
    assert 1.96 < (ratio.estimate - low) / error < 4.2
    assert 1.96 < (high - ratio.estimate) / error < 4.2


def test_it_leaves_out_zero_exactly_when_the_gains_own_interval_does():
    gains, rounds = steady(np.random.default_rng(3), 100)
    found = []
    for sign, size in ((sign, size) for sign in (1, -1) for size in range(10, 100, 20)):
        ratio = ratio_of(sign * gains[:size], rounds[:size])
        own = mean_interval(ratio.gains, -40, 40, reach=40)
        found.append(signs := np.sign(ratio.interval(40, 40)).tolist())
        assert signs == np.sign(own).tolist()
    assert all(signs in found for signs in ([-1, -1], [-1, 1], [1, 1]))


def test_a_few_decks_bound_nothing():
    assert ratio_of(*steady(np.random.default_rng(4), 3)).interval(40, 40) == (-math.inf, math.inf)


@pytest.mark.long
@pytest.mark.parametrize(
    ("decks", "truth", "reach", "most_rounds"), [(steady, -0.5, 40, 40), (doubling, 0, 255, 8)]
)
def test_intervals_hold_the_truth_at_every_look(decks, truth, reach, most_rounds):
    rng, runs, missed, missed_by_delta = np.random.default_rng(5), 40, 0, 0
    for _ in range(runs):
        ratio, ends, errors = Ratio(), [], []
        gains, rounds = decks(rng, 6400)
        for start, stop in ((0, 100), (100, 800), (800, 6400)):
            ratio.add(gains[start:stop], rounds[start:stop])
            ends.append(ratio.interval(reach, most_rounds))
            spread = np.std(gains[:stop] - ratio.estimate * rounds[:stop]) / rounds[:stop].mean()
            errors.append(abs(ratio.estimate - truth) * math.sqrt(stop) / spread)
        missed += not all(low <= truth <= high for low, high in ends)
        missed_by_delta += max(errors) > 1.96
        assert ends[-1][1] - ends[-1][0] < reach / 100
    assert missed <= 0.05 * runs < missed_by_delta


def test_the_risk_of_ruin_is_the_classical_one_for_a_coin():
    """Winning 1 with a chance of 0.51 and otherwise losing 1, it is (0.49 / 0.51) ** bankroll."""
    deviation = math.sqrt(1 - 0.02**2)
    assert risk.risk_of_ruin(0.02, deviation, 50) == pytest.approx((49 / 51) ** 50, rel=0.001)
    assert [risk.risk_of_ruin(mean, 1, 50) for mean in (-math.inf, 0, 2)] == [1, 1, 0]


def test_score_is_the_gain_for_100_rounds_of_bets_that_risk_ruin_once_in_seven_and_a_half():
    mean, deviation = 0.00706, 2.355
    unit = 10_000 * mean / deviation**2
    assert risk.score(mean, deviation) == pytest.approx(100 * mean * unit)
    assert risk.risk_of_ruin(mean, deviation, 10_000 / unit) == pytest.approx(0.135, abs=0.001)
    rounds = risk.n0(mean, deviation)
    assert rounds * mean == pytest.approx(deviation * math.sqrt(rounds))
    assert (risk.n0(-mean, deviation), risk.score(-mean, deviation)) == (math.inf, 0)
