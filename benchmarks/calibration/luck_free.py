"""Money with the luck taken out: how often do its intervals miss, and how wide are they?

Runs share no deck. A figure over all the decks stands for the true one.
"""

from collections.abc import Iterator
from itertools import islice
from statistics import mean
from typing import NamedTuple

import numpy as np

from bj_bench.harness.core.batches import batches
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.core.metrics import ADJUSTED_SCALE
from bj_bench.harness.stats import ALPHA
from bj_bench.harness.stats.compare import compare, mean_interval
from bj_bench.harness.stats.comparison import Comparison
from bj_bench.harness.stats.ratio import Ratio
from bj_bench.harness.stats.sample import Sample
from bj_bench.harness.stats.student import TTest
from bj_bench.harness.stats.widened import Stakes
from calibration import Check, at_most
from calibration.casino.games import Shoes

LENGTHS = 30, 100, 1000, 5000
_FEWEST_RUNS = 100  # with fewer, all the decks together know too little of the true figure
_WIDEST = 1.5
_BOUND = 10**7  # on a deck's score; it plays no part in these intervals

Interval = tuple[float, float]


class Intervals(NamedTuple):
    own_mean: Interval
    gap: Interval  # to a rival
    edge: Interval


def runs_of(shoes: Shoes, length: int) -> Iterator[Shoes]:
    for start in range(0, len(shoes.rounds) - length + 1, length):
        yield shoes.part(start, start + length)


def looks(count: int) -> list[int]:
    """List the numbers of decks at which `--until-decided` looks."""
    return [each.stop for each in batches(GeneratedDecks(count, 1, ""), growing=True)]


def compared(pairs: list[tuple[Shoes, Shoes]], *, anytime: bool = False) -> list[Comparison]:
    """Compare each player with its rival, as one family."""
    keys = [(str(at), "") for at in range(len(pairs))]
    gaps = (Sample.of(one.adjusted - other.adjusted, ADJUSTED_SCALE) for one, other in pairs)
    stakes = (Stakes(max(each.mean_bet for each in pair)) for pair in pairs)
    return compare(
        dict(zip(keys, gaps, strict=True)),
        _BOUND,
        anytime=anytime,
        stakes=dict(zip(keys, stakes, strict=True)),
    )


def check_intervals(
    name: str, shoes: Shoes, rival: Shoes, tournaments: int, *, with_widths: bool = True
) -> Iterator[Check]:
    own = shoes.adjusted / ADJUSTED_SCALE
    truths = own.mean(), own.mean() - rival.adjusted.mean() / ADJUSTED_SCALE
    truths += (own.sum() / shoes.staked.sum(),)

    def runs(length: int) -> Iterator[tuple[Shoes, Shoes]]:
        return islice(zip(runs_of(shoes, length), runs_of(rival, length), strict=True), tournaments)

    def missed(found: Intervals) -> list[bool]:
        return [not low <= true <= high for (low, high), true in zip(found, truths, strict=True)]

    lengths = [each for each in LENGTHS if len(own) >= _FEWEST_RUNS * each]
    for length in lengths:
        found = [_intervals(*run) for run in runs(length)]
        yield _misses(f"{name}, {length:,} decks", [*map(missed, found)])
        if with_widths and length >= 1000:
            ratios = np.diff(found) / np.diff([_students(*run) for run in runs(length)])
            widths = [*map(mean, ratios[..., 0].T.tolist())]
            measured = ", ".join(f"{each:.2f}" for each in widths)
            subject = f"{name}, {length:,} decks: widths over Student's"
            bound = f"{_WIDEST} at most, for the mean and the gap"
            yield Check(subject, measured, bound, max(widths[:2]) <= _WIDEST)
    at_any_look = [
        np.any(
            [missed(_intervals(*(e.part(0, n) for e in run), True)) for n in looks(lengths[-1])], 0
        )
        for run in runs(lengths[-1])
    ]
    yield _misses(f"{name}, any look up to {lengths[-1]:,} decks", np.array(at_any_look).tolist())


def _misses(subject: str, runs: list[list[bool]]) -> Check:
    checks = [at_most(subject, [*each], ALPHA) for each in zip(*runs, strict=True)]
    shares = ", ".join(f"{share:.1%}" for share in np.mean(runs, 0))
    return checks[0]._replace(
        subject=f"{subject}: misses of its mean, gap and edge",
        measured=f"{shares} of {len(runs):,}",
        passed=all(each.passed for each in checks),
    )


def _intervals(shoes: Shoes, rival: Shoes, anytime: bool = False) -> Intervals:
    stakes, per_bet = Stakes(shoes.mean_bet), Ratio(ADJUSTED_SCALE)
    per_bet.add(shoes.adjusted, shoes.staked)
    (gap,) = compared([(shoes, rival)], anytime=anytime)
    return Intervals(
        mean_interval(per_bet.gains, -_BOUND, _BOUND, anytime=anytime, stakes=stakes),
        (gap.low, gap.high),
        per_bet.interval(_BOUND, _BOUND, stakes, anytime=anytime),
    )


def _students(shoes: Shoes, rival: Shoes) -> Intervals:
    """Give Student's intervals. That of the edge is the delta method's, and is centred on zero."""
    own = shoes.adjusted
    residuals = np.rint(own - own.sum() / shoes.staked.sum() * shoes.staked)
    samples = (Sample.of(each, ADJUSTED_SCALE) for each in (own, own - rival.adjusted, residuals))
    own_mean, gap, (low, high) = (TTest(each).interval(ALPHA) for each in samples)
    return Intervals(own_mean, gap, (low / shoes.staked.mean(), high / shoes.staked.mean()))
