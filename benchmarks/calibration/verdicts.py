"""Tournaments between entries of known strength: how often is a verdict or an interval wrong?

The baseline is `basic`. Each of its rivals plays a deck as `cautious`, `threshold` or `basic`, by
chances that give it exactly the baseline's mean.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bj_bench.engine.arrays import Counts
from bj_bench.harness.core.batches import batches
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.core.metrics import ADJUSTED_SCALE
from bj_bench.harness.stats import ALPHA
from bj_bench.harness.stats.compare import mean_interval
from bj_bench.harness.stats.sample import Sample
from calibration import EXACT, MOST_WINS, Check, at_most, compare_samples
from calibration.scores import DeckScores

_SHARES_AS_BASIC = (0, 0, 0, 0, 0, 0.25, 0.5, 0.75, 0.95)  # the last rival nearly always ties


class Errors(NamedTuple):
    """What went wrong in one tournament, at any look."""

    two_players: bool
    ten_players: bool
    all_pairs: bool
    mean_missed: bool
    gap_missed: bool


_SUBJECTS = (
    "false verdict, two players",
    "any false verdict, ten players",
    "any false verdict, all 45 pairs",
    "interval misses basic's mean",
    "interval misses cautious less threshold",
)


def check_verdicts(records: dict[str, DeckScores], tournaments: int, seed: str) -> Iterator[Check]:
    for kind, scale in (("adjusted", ADJUSTED_SCALE), ("played", 1)):
        scores = {name: getattr(record, kind) for name, record in records.items()}
        table = np.array([*_equals(scores, seed), scores["cautious"] - scores["threshold"]])
        for decks, anytime in ((5, False), (30, False), (1000, False), (2000, True)):
            starts = range(0, table.shape[1] - decks + 1, decks)[:tournaments]
            errors = [_tournament(table[:, at : at + decks], scale, anytime) for at in starts]
            length = f"early stopping up to {decks:,}" if anytime else f"{decks:,}"
            for subject, outcomes in zip(_SUBJECTS, zip(*errors, strict=True), strict=True):
                yield at_most(f"{kind}, {length} decks: {subject}", list(outcomes), ALPHA)


def _equals(scores: dict[str, Counts], seed: str) -> Iterator[Counts]:
    """Yield the baseline's scores, and then those of nine rivals that are exactly as strong."""
    basic, cautious, threshold = (scores[name] for name in ("basic", "cautious", "threshold"))
    weight = (EXACT["basic"] - EXACT["threshold"]) / (EXACT["cautious"] - EXACT["threshold"])
    rng = np.random.default_rng(list(seed.encode()))
    yield basic
    for share in _SHARES_AS_BASIC:
        mixed = np.where(rng.random(len(basic)) < weight, cautious, threshold)
        yield np.where(rng.random(len(basic)) < share, basic, mixed)


def _tournament(table: Counts, scale: int, anytime: bool) -> Errors:
    """`table` has a row for each of the ten entries, and a last one for a known gap."""
    *entries, gap = table
    rows = [entries[0], gap, *(later - first for first, later in combinations(entries, 2))]
    mean, gap_sample, *pairs = samples = [Sample(scale) for _ in rows]
    looks = batches(GeneratedDecks(len(gap), 1, ""), growing=True) if anytime else [range(len(gap))]

    def false_verdict(family: list[Sample]) -> bool:
        comparisons = compare_samples(family, MOST_WINS, anytime=anytime)
        return any(each.outcome in ("better", "worse") for each in comparisons)

    errors = []
    for look in looks:
        for sample, row in zip(samples, rows, strict=True):
            sample.add(row[look.start : look.stop])
        low, high = mean_interval(mean, 0, MOST_WINS, anytime=anytime)
        (found,) = compare_samples([gap_sample], MOST_WINS, anytime=anytime)
        errors.append(
            Errors(
                *map(false_verdict, (pairs[:1], pairs[: len(entries) - 1], pairs)),
                mean_missed=not low <= EXACT["basic"] <= high,
                gap_missed=not found.low <= EXACT["cautious"] - EXACT["threshold"] <= found.high,
            )
        )
    return Errors(*map(any, zip(*errors, strict=True)))
