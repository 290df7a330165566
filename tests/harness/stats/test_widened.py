"""The test for money with the luck taken out."""

import numpy as np
import pytest
from scipy import stats

from bj_bench.harness.stats.compare import compare
from bj_bench.harness.stats.ratio import Ratio
from bj_bench.harness.stats.sample import Sample
from bj_bench.harness.stats.widened import Stakes, WidenedTest


def test_it_is_students_interval_widened_by_the_furthest_deck_and_by_unseen_bets():
    values = np.array([3, -1, 4, 1, -5, 9, 2, -26, 5, 3])
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    widening = (25.5 + 5 * np.log(40)) / 10
    for sample, sign in ((Sample.of(values), 1), (Sample.of(values).negated(), -1)):
        expected = sorted([sign * (low - widening), sign * (high + widening)])
        assert WidenedTest(sample, 5).interval(0.05) == pytest.approx(expected)


@pytest.mark.parametrize("anytime", [False, True])
def test_the_intervals_of_a_mean_and_of_an_edge_agree_with_the_p_value(anytime):
    rng, found = np.random.default_rng(1), set()
    for size in (1, 2, 5, 30, 300):
        for mean, spread in ((0, 0), (9, 0), (-1, 3), (2, 3), (-20, 3), (40, 60)):
            ratio = Ratio()
            ratio.add(np.rint(rng.normal(mean, spread, size)), rng.integers(200, 220, size))
            test = WidenedTest(ratio.gains, 5, anytime=anytime)
            for low, high in (
                test.interval(0.05),
                ratio.interval(1e4, 1, Stakes(5), anytime=anytime),
            ):
                assert (low > 0 or high < 0) == (test.p_value() <= 0.05)
            found.add(test.p_value() <= 0.05)
    assert found == {False, True}


@pytest.mark.parametrize("size", [30, 100, 1000])
@pytest.mark.parametrize("rate", [0.003, 0.01, 0.04])
def test_an_interval_holds_the_cost_of_a_rare_slip_that_loses_a_whole_bet(size, rate):
    """The chance of a miss is summed exactly, over the number of slips."""
    missed = 0
    for slips in range(size // 5):
        sample = Sample.of([-5] * slips + [0] * (size - slips))
        (found,) = compare({("a", "b"): sample}, 100, stakes={("a", "b"): Stakes(5)})
        missed += stats.binom.pmf(slips, size, rate) * (not found.low <= -5 * rate <= found.high)
    assert missed + stats.binom.sf(size // 5 - 1, size, rate) < 0.05
