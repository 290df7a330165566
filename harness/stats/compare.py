"""Each player's mean, and families of comparisons between players."""

import math
from collections.abc import Mapping
from statistics import NormalDist

from . import ALPHA, TIE_MARGIN
from .anytime import AnytimeTest
from .bounded import BoundedTest
from .comparison import Comparison, Conclusion, Pair
from .sample import Sample
from .sign_flip import SignFlipTest
from .student import TTest
from .widened import Stakes, WidenedTest

# Adjusted scores have a long tail of costly mistakes, which a few decks tend to miss. Edgeworth's
# expansion says to widen an interval by about the squared skewness over the number of decks.
_SKEW = 2
POWER = 0.8  # the chance of a decision that `decks_needed` aims at

_Test = SignFlipTest | TTest | AnytimeTest | BoundedTest | WidenedTest


def mean_interval(
    scores: Sample,
    worst: int,
    best: int,
    *,
    anytime: bool = False,
    reach: int | None = None,
    stakes: Stakes | None = None,
) -> tuple[float, float]:
    """Return a 95% interval for a player's mean. `anytime` and `reach` are as in `compare`."""
    mean = scores.mean
    if stakes or reach is not None:
        low, high = _test_for(scores, anytime, reach, stakes).interval(ALPHA)
    elif scores.deviation:
        low, high = (AnytimeTest if anytime else TTest)(scores).interval(ALPHA)
        if scores.scale != 1:
            low, high = (mean + (end - mean) * (1 + _SKEW / scores.size) for end in (low, high))
    else:  # allow for the largest share of other scores that could have been missed
        missed = _could_be_missed(scores)
        low, high = mean - missed * (mean - worst), mean + missed * (best - mean)
    return min(mean, max(low, float(worst))), max(mean, min(high, float(best)))


def compare(
    differences: Mapping[Pair, Sample],
    widest: int,
    *,
    anytime: bool = False,
    margin: float = TIE_MARGIN,
    reach: int | None = None,
    stakes: Mapping[Pair, Stakes] | None = None,
) -> list[Comparison]:
    """Test each pair's deck-by-deck differences against zero, with Holm's correction.

    Each interval is taken at the level at which Holm's method judged that sample. So it leaves
    out zero exactly when the corrected p-value is at most `ALPHA`.

    Args:
        widest: No deck's difference can exceed this.
        anytime: The run may have stopped because of these very figures.
        margin: A difference known to be smaller than this is a tie.
        reach: The differences are of money as played, and none is further than this from zero.
        stakes: The differences are of money with the luck taken out, and each pair staked this.
    """
    pairs, samples = list(differences), list(differences.values())
    stakes = stakes or {}
    tests = [_test_for(differences[pair], anytime, reach, stakes.get(pair)) for pair in pairs]
    p_values = [test.p_value() for test in tests]
    comparisons: dict[int, Comparison] = {}
    corrected, level = 0.0, ALPHA
    for place, index in enumerate(sorted(range(len(tests)), key=p_values.__getitem__)):
        sample, remaining = samples[index], len(tests) - place
        if corrected <= ALPHA:  # Holm's method keeps the level of the first pair that it accepts
            level = ALPHA / remaining
        corrected = min(1.0, max(corrected, remaining * p_values[index]))
        # The bounded test allows for any rare deck, and the widened one for all but forfeits.
        costliest = stakes[pairs[index]].forfeit if stakes else widest if reach is None else 0
        allowance = costliest * _could_be_missed(sample, level)
        low, high = _interval(tests[index], sample, level, widest, allowance)
        outcome = _outcome(low, high, abs(sample.mean) + allowance, margin)
        needed = None
        if outcome == "undecided":
            needed = _decks_needed(tests[index], sample, level, margin, allowance)
        comparisons[index] = Comparison(
            player=pairs[index][0],
            baseline=pairs[index][1],
            difference=sample.mean,
            low=low,
            high=high,
            p=p_values[index],
            p_corrected=corrected,
            test=tests[index].name,
            ties=sample.zeros,
            outcome=outcome,
            decks_needed=needed,
            allowance=allowance,
        )
    return [comparisons[index] for index in range(len(tests))]


def not_compared(pair: Pair, differences: Sample, widest: int) -> Comparison:
    """Make a comparison that rules nothing out, for a pair in which a player is not ranked."""
    limit = max(float(widest), abs(differences.mean))
    return Comparison(
        player=pair[0],
        baseline=pair[1],
        difference=differences.mean,
        low=-limit,
        high=limit,
        p=1.0,
        p_corrected=1.0,
        test="none",
        ties=differences.zeros,
        outcome="undecided",
        decks_needed=None,
    )


def _test_for(sample: Sample, anytime: bool, reach: int | None, stakes: Stakes | None) -> _Test:
    if stakes:
        return WidenedTest(sample, stakes.bet, anytime=anytime)
    if reach is not None:
        return BoundedTest(sample, reach)
    if anytime:
        return AnytimeTest(sample)
    # The t-test needs many decks that differ, which players who nearly always tie never have.
    return TTest(sample) if sample.tally is None else SignFlipTest(sample.tally, sample.scale)


def _interval(
    test: _Test, sample: Sample, level: float, widest: int, allowance: float
) -> tuple[float, float]:
    low, high = test.interval(level)
    mostly_ties = sample.tally is not None and 2 * sample.zeros > sample.size
    if mostly_ties and low <= 0 <= high and not isinstance(test, WidenedTest):
        # Mostly ties, which pin the interval's ends to zero. Allow for differences not yet met.
        low, high = min(low, sample.mean - allowance), max(high, sample.mean + allowance)
    limit = max(float(widest), abs(sample.mean))
    return max(low, -limit), min(high, limit)


def _could_be_missed(sample: Sample, level: float = ALPHA) -> float:
    """Return the largest share of all decks that a sample of this size could miss entirely."""
    return 1 - math.pow(level / 2, 1 / sample.size)


def _outcome(low: float, high: float, with_rare_decks: float, margin: float) -> Conclusion:
    if low > 0 or high < 0:
        return "better" if low > 0 else "worse"
    return "tie" if max(-low, high, with_rare_decks) <= margin else "undecided"


def _decks_needed(
    test: _Test, sample: Sample, level: float, margin: float, allowance: float
) -> int | None:
    """Estimate the decks that a fixed-length run needs, if the difference seen is the true one."""
    if not sample.deviation:
        return None
    gap, line = max(abs(sample.mean), margin), NormalDist().inv_cdf(1 - level / 2)
    needed = (line * sample.deviation / gap) ** 2
    if isinstance(test, BoundedTest):
        needed = test.decks_needed(gap, level)
    elif isinstance(test, WidenedTest):
        needed += 2 * test.widening * sample.size / gap
    needed *= (1 + NormalDist().inv_cdf(POWER) / line) ** 2
    if abs(sample.mean) < margin:  # a tie must also wait for the allowance to shrink
        needed = max(needed, sample.size * allowance / margin)
    needed = max(needed, 2 * sample.size, 1 - math.log2(level))
    unit = 10 ** max(1, int(math.log10(needed)) - 1)
    return int(math.ceil(needed / unit) * unit)
