"""The statistics, pinned to SciPy's own tests and to known answers."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bj_bench.harness.report.figures import p_value, signed
from bj_bench.harness.stats.compare import compare, mean_interval
from bj_bench.harness.stats.sign_flip import SignFlipTest

few = st.lists(st.integers(-4, 6), min_size=2, max_size=10)
tallies = st.dictionaries(
    st.integers(-5, 5), st.integers(1, 12) | st.integers(1, 10**6), min_size=1, max_size=5
).map(Counter)


@given(few)
def test_the_sign_flip_p_value_is_scipys(differences):
    exact = stats.permutation_test(
        (differences,), np.sum, permutation_type="samples", n_resamples=math.inf
    )
    assert SignFlipTest(Counter(differences)).p_value() == pytest.approx(exact.pvalue)


@given(few, st.sampled_from([0.05, 0.01, 0.2]))
def test_the_interval_ends_at_the_subset_means(differences, alpha):
    sizes = range(1, len(differences) + 1)
    means = sorted(np.mean(subset) for size in sizes for subset in combinations(differences, size))
    outside = math.floor(alpha / 2 * 2 ** len(differences))
    expected = (means[outside - 1], means[-outside]) if outside else (-math.inf, math.inf)
    assert SignFlipTest(Counter(differences)).interval(alpha) == pytest.approx(expected, abs=1e-9)


def test_many_decks_get_scipys_paired_t_test():
    ours, theirs = np.random.default_rng(1).integers(0, 9, (2, 500))
    (finding,) = compare([Counter((ours - theirs).tolist())], widest=13)
    paired = stats.ttest_rel(ours, theirs)
    assert finding.test == "paired t"
    assert finding.p == pytest.approx(paired.pvalue)
    assert (finding.low, finding.high) == pytest.approx(paired.confidence_interval())
    alone = stats.ttest_1samp(ours, 0).confidence_interval()
    assert mean_interval(Counter(ours.tolist()), 0, 13) == pytest.approx(alone)


def test_five_decks_cannot_settle_anything_and_six_can():
    five, six = (compare([Counter([3, 4, 5, 3, 4, 2][:count])], 13)[0] for count in (5, 6))
    assert (five.p, five.low, five.high) == (0.0625, -13, 13)
    assert (six.p, six.low, six.high) == (0.03125, 2, 5)


def test_four_differing_decks_in_a_million_are_no_evidence():
    (finding,) = compare([Counter({0: 999_996, 1: 4})], 13)
    assert (finding.test, finding.p, finding.ties) == ("exact sign-flip", 0.125, 999_996)
    assert finding.low < 0 < finding.high < 0.00001


@pytest.mark.parametrize("decks", [6, 20, 200])
def test_the_interval_covers_the_gap_between_players_who_nearly_always_tie(decks):
    runs = np.random.default_rng(1).choice([-2, 0, 1, 3], (200, decks), p=[0.01, 0.96, 0.02, 0.01])
    findings = [compare([Counter(run.tolist())], 13)[0] for run in runs]
    misses = sum(not each.low <= 0.03 <= each.high for each in findings)
    assert misses <= stats.binom.ppf(0.999, 200, 0.05)


def test_holms_correction():
    findings = compare([Counter({1: count}) for count in (6, 9, 5, 6)], 13)
    assert [each.p for each in findings] == [2**-5, 2**-8, 2**-4, 2**-5]
    assert [each.p_corrected for each in findings] == [3 * 2**-5, 4 * 2**-8, 3 * 2**-5, 3 * 2**-5]


@given(st.lists(tallies, min_size=1, max_size=4))
def test_the_interval_and_the_p_value_never_disagree_even_as_printed(samples):
    for each in compare(samples, 13):
        assert each.low <= each.difference <= each.high
        settled = each.p_corrected <= 0.05
        assert settled == (not each.low <= 0 <= each.high)
        assert settled == (not float(signed(each.low)) <= 0 <= float(signed(each.high)))
        assert settled == (float(p_value(each.p_corrected).lstrip("< ")) <= 0.05)


def test_figures_near_the_line_stay_on_their_side():
    assert [p_value(p) for p in (0.05, 0.050001, 0.0625)] == ["0.0500", "0.0501", "0.0625"]
    assert [signed(value) for value in (0.00004, 0, -1.5)] == ["+0.00004", "0.000", "-1.500"]


def test_a_sample_that_does_not_vary_still_has_an_honest_interval():
    assert mean_interval(Counter([4]), 0, 13) == pytest.approx((0.1, 12.775))
    assert mean_interval(Counter({0: 1000}), 0, 13) == pytest.approx((0, 0.04787), abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize(("decks", "spread"), [(8, 1.5), (30, 1.5), (200, 1.5), (1000, 0.2)])
def test_equal_players_get_a_verdict_no_more_than_one_time_in_twenty(decks, spread):
    runs = np.random.default_rng(1).normal(0, spread, (300, decks)).round().astype(int)
    verdicts = sum(compare([Counter(run.tolist())], 13)[0].p <= 0.05 for run in runs)
    assert verdicts <= stats.binom.ppf(0.999, 300, 0.05)
