"""The statistics, pinned to SciPy's own tests and to known answers."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bj_bench.harness.core.figures import p_value, signed
from bj_bench.harness.stats.compare import mean_interval
from bj_bench.harness.stats.sample import Sample
from bj_bench.harness.stats.sign_flip import SignFlipTest
from support.samples import compare_samples

METHODS = [{}, {"anytime": True}, {"reach": 6}]

few = st.lists(st.integers(-4, 6), min_size=2, max_size=10)
tallies = st.dictionaries(
    st.integers(-5, 5), st.integers(1, 12) | st.integers(1, 10**5), min_size=1, max_size=5
)
samples = st.builds(
    lambda tally, scale: Sample.of(np.repeat(*zip(*tally.items(), strict=True)), scale),
    tallies,
    st.sampled_from([1, 1000]),
)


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
    (comparison,) = compare_samples([Sample.of(ours - theirs)], widest=13)
    paired = stats.ttest_rel(ours, theirs)
    assert comparison.test == "paired t"
    assert comparison.p == pytest.approx(paired.pvalue)
    assert (comparison.low, comparison.high) == pytest.approx(paired.confidence_interval())
    alone = stats.ttest_1samp(ours, 0).confidence_interval()
    assert mean_interval(Sample.of(ours), 0, 13) == pytest.approx(alone)


def test_five_decks_cannot_settle_anything_and_six_can():
    five, six = (
        compare_samples([Sample.of([3, 4, 5, 3, 4, 2][:count])], 13)[0] for count in (5, 6)
    )
    assert (five.p, five.low, five.high) == (0.0625, -13, 13)
    assert (six.p, six.low, six.high) == (0.03125, 2, 5)


def test_four_differing_decks_in_a_million_are_no_evidence():
    (comparison,) = compare_samples([Sample.of([0] * 999_996 + [1] * 4)], 13)
    assert (comparison.test, comparison.p, comparison.ties) == ("exact sign-flip", 0.125, 999_996)
    assert comparison.low < 0 < comparison.high < 0.00006


@pytest.mark.parametrize("decks", [6, 20, 200])
def test_the_interval_covers_the_gap_between_players_who_nearly_always_tie(decks):
    runs = np.random.default_rng(1).choice([-2, 0, 1, 3], (200, decks), p=[0.01, 0.96, 0.02, 0.01])
    comparisons = [compare_samples([Sample.of(run)], 13)[0] for run in runs]
    misses = sum(not each.low <= 0.03 <= each.high for each in comparisons)
    assert misses <= stats.binom.ppf(0.999, 200, 0.05)


def test_holms_correction():
    comparisons = compare_samples([Sample.of([1] * count) for count in (6, 9, 5, 6)], 13)
    assert [each.p for each in comparisons] == [2**-5, 2**-8, 2**-4, 2**-5]
    assert [each.p_corrected for each in comparisons] == [
        3 * 2**-5,
        4 * 2**-8,
        3 * 2**-5,
        3 * 2**-5,
    ]


@given(st.lists(samples, min_size=1, max_size=4), st.sampled_from(METHODS))
def test_the_interval_and_the_p_value_never_disagree_even_as_printed(family, method):
    for each in compare_samples(family, 13, **method):
        assert each.low <= each.difference <= each.high
        settled = each.p_corrected <= 0.05
        assert settled == (each.outcome in ("better", "worse"))
        assert settled == (not each.low <= 0 <= each.high)
        assert settled == (not float(signed(each.low)) <= 0 <= float(signed(each.high)))
        assert settled == (float(p_value(each.p_corrected).lstrip("< ")) <= 0.05)


def test_figures_near_the_line_stay_on_their_side():
    assert [p_value(p) for p in (0.05, 0.050001, 0.0625)] == ["0.0500", "0.0501", "0.0625"]
    assert [signed(value) for value in (0.00004, 0, -1.5)] == ["+0.00004", "0.000", "-1.500"]


def test_a_sample_that_does_not_vary_still_has_an_honest_interval():
    assert mean_interval(Sample.of([4]), 0, 13) == pytest.approx((0.1, 12.775))
    assert mean_interval(Sample.of([0] * 1000), 0, 13) == pytest.approx((0, 0.04787), abs=1e-5)


def test_a_sample_is_the_same_however_it_is_cut():
    values = np.random.default_rng(1).integers(-3000, 3000, 100)
    sample = Sample(1000)
    for part in np.split(values, [1, 7, 60]):
        sample.add(part)
    assert (sample.mean, sample.deviation) == pytest.approx(
        (values.mean() / 1000, values.std(ddof=1) / 1000)
    )
    assert (sample.negated().mean, sample.negated().deviation) == (-sample.mean, sample.deviation)


def test_a_few_adjusted_decks_get_the_exact_test():
    values = np.random.default_rng(1).integers(-300, 900, 11)
    exact = stats.permutation_test((values,), np.sum, permutation_type="samples")
    (comparison,) = compare_samples([Sample.of(values, 1000)], 13)
    assert (comparison.test, comparison.p) == ("exact sign-flip", pytest.approx(exact.pvalue))
    assert comparison.low == pytest.approx(
        compare_samples([Sample.of(values)], 13_000)[0].low / 1000
    )


def test_the_anytime_p_value_is_one_over_the_likelihood_ratio_of_t():
    values = np.random.default_rng(1).integers(-2, 5, 40)
    t, effects = stats.ttest_1samp(values, 0).statistic, np.linspace(-0.5, 1.5, 401)
    likelihoods = stats.nct.pdf(t, 39, effects * 40**0.5) * stats.norm.pdf(effects, scale=0.25)
    ratio = likelihoods.sum() * 0.005 / stats.t.pdf(t, 39)
    (comparison,) = compare_samples([Sample.of(values)], 13, anytime=True)
    assert comparison.p == pytest.approx(1 / ratio, rel=1e-3)
    assert comparison.p < 0.5


@pytest.mark.long
def test_looking_again_and_again_misleads_the_t_test_and_not_the_anytime_test():
    def false_verdicts(anytime):
        for run in np.random.default_rng(1).integers(-3, 4, (200, 25, 40)):
            sample = Sample()
            looks = (
                sample.add(part) or compare_samples([sample], 13, anytime=anytime) for part in run
            )
            yield any(comparison.p <= 0.05 for (comparison,) in looks)

    assert sum(false_verdicts(True)) <= 200 * 0.05 < 200 * 0.15 < sum(false_verdicts(False))


def test_the_decks_said_to_be_needed_decide_four_times_in_five():
    (comparison,) = compare_samples([Sample.of([-2, -1, 0, 1, 2] * 19 + [2] * 5)], 13)
    assert (comparison.outcome, comparison.difference) == ("undecided", 0.1)
    decks = comparison.decks_needed
    power = stats.nct.sf(1.96, decks - 1, 0.1 / 1.4530 * decks**0.5)
    assert 0.8 <= power < 0.83


@pytest.mark.parametrize("anytime", [False, True])
@pytest.mark.parametrize(
    ("values", "outcome"),
    [
        ([0], "undecided"),
        ([3], "undecided"),
        ([0] * 4700, "undecided"),
        ([0] * 4800, "tie"),
        ([2] * 1000, "better"),
    ],
)
def test_one_deck_and_no_variance_give_finite_figures(values, outcome, anytime):
    (comparison,) = compare_samples([Sample.of(values)], 13, anytime=anytime)
    assert (comparison.outcome, comparison.decks_needed) == (outcome, None)
    assert np.isfinite([comparison.low, comparison.high, comparison.p]).all()
