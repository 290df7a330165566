"""Each player's mean, and each player against the baseline."""

import math
from dataclasses import dataclass

from bj_bench.harness.stats import ALPHA
from bj_bench.harness.stats.sign_flip import SignFlipTest
from bj_bench.harness.stats.student import TTest
from bj_bench.harness.stats.tally import Tally, mean

# The t-test needs many decks that differ. Players who nearly always tie have few, however
# long the run, so what counts is the decks whose difference is not the commonest one.
EXACT_UP_TO = 30


@dataclass(frozen=True)
class Finding:
    difference: float
    low: float
    high: float
    p: float
    p_corrected: float
    test: str
    ties: int


def mean_interval(scores: Tally, worst: int, best: int) -> tuple[float, float]:
    """A 95% interval for a player's mean, within what the metric allows."""
    if len(scores) > 1:
        low, high = TTest(scores).interval(ALPHA)
        return max(low, float(worst)), min(high, float(best))
    # Every deck scored the same. Allow for the largest share of others that could have been missed.
    (score,) = scores
    missed = _could_be_missed(scores)
    return score - missed * (score - worst), score + missed * (best - score)


def compare(samples: list[Tally], widest: int) -> list[Finding]:
    """Test each sample of deck-by-deck differences against zero, with Holm's correction.

    Each interval is taken at the level at which Holm's method judged that sample. So it leaves
    out zero exactly when the corrected p-value is at most `ALPHA`. No difference exceeds `widest`.
    """
    tests = [_test_for(sample) for sample in samples]
    p_values = [test.p_value() for test in tests]
    findings: dict[int, Finding] = {}
    corrected, level = 0.0, ALPHA
    for place, index in enumerate(sorted(range(len(tests)), key=p_values.__getitem__)):
        remaining = len(tests) - place
        if corrected <= ALPHA:  # the method stops, level and all, at the first that it accepts
            level = ALPHA / remaining
        corrected = min(1.0, max(corrected, remaining * p_values[index]))
        low, high = _interval(tests[index], samples[index], level)
        findings[index] = Finding(
            difference=mean(samples[index]),
            low=max(low, float(-widest)),
            high=min(high, float(widest)),
            p=p_values[index],
            p_corrected=corrected,
            test=tests[index].name,
            ties=samples[index][0],
        )
    return [findings[index] for index in range(len(tests))]


def _interval(test: SignFlipTest | TTest, sample: Tally, level: float) -> tuple[float, float]:
    low, high = test.interval(level)
    if isinstance(test, SignFlipTest) and 2 * sample[0] > sample.total() and low <= 0 <= high:
        # Mostly ties, which pin the interval's ends to zero. Allow for differences not yet met.
        missed = _could_be_missed(sample)
        return min(low, -missed), max(high, missed)
    return low, high


def _could_be_missed(sample: Tally) -> float:
    """The largest share of all decks of which a sample this size might well hold none."""
    return 1 - math.pow(ALPHA / 2, 1 / sample.total())


def _test_for(sample: Tally) -> SignFlipTest | TTest:
    uncommon = sample.total() - max(sample.values())
    return SignFlipTest(sample) if uncommon <= EXACT_UP_TO else TTest(sample)
