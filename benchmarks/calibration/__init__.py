"""The parts of `calibrate.py`."""

from typing import Any, NamedTuple

from scipy import stats

from bj_bench.harness.stats.compare import compare
from bj_bench.harness.stats.comparison import Comparison
from bj_bench.harness.stats.sample import Sample

CHANCE = 0.001  # that a sound method fails any one check

# Rounds won per deck, from a solution of every set of unseen cards. `threshold` stands on 17.
EXACT = {"cautious": 4.27583, "basic": 4.22333, "counter": 4.40839, "threshold": 4.02665}


class Scale(NamedTuple):
    decks: int
    slow_decks: int  # for the players that search
    money_decks: int
    tournaments: int  # of each kind, if the decks suffice; none shares a deck with another
    peeking_runs: int


class Check(NamedTuple):
    subject: str
    measured: str
    bound: str
    passed: bool


def at_most(subject: str, outcomes: list[bool], rate: float) -> Check:
    """Whether something happens no more often than `rate`, within binomial error."""
    count, trials = sum(outcomes), len(outcomes)
    most = int(stats.binom.ppf(1 - CHANCE, trials, rate))
    measured = f"{count / trials:.1%} of {trials:,}"
    return Check(subject, measured, f"{most / trials:.1%} or less", count <= most)


def compare_samples(samples: list[Sample], widest: int, **options: Any) -> list[Comparison]:
    """One family of comparisons, whose players need no names."""
    return compare({(str(at), ""): each for at, each in enumerate(samples)}, widest, **options)
