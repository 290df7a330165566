"""The parts of `calibrate.py`."""

import math
from typing import Any, NamedTuple

from scipy import stats

from bj_bench.harness.stats.compare import compare
from bj_bench.harness.stats.comparison import Comparison
from bj_bench.harness.stats.sample import Sample

CHANCE = 0.001  # the chance that a sound method fails any one check

MOST_WINS = 13  # in one deck
# Rounds won per deck, from a solution of every set of unseen cards. `threshold` stands on 17.
EXACT = {"cautious": 4.27583, "basic": 4.22333, "counter": 4.40839, "threshold": 4.02665}


class Scale(NamedTuple):
    decks: int
    slow_decks: int  # for the players that search
    money_decks: int
    tournaments: int  # of each kind, if the decks suffice; none shares a deck with another
    peeking_runs: int
    played_rounds: int  # for each of the casino's exact figures
    adjusted_rounds: int  # how many of `played_rounds` have their luck taken out
    shoes: int  # for each of the casino's other players
    hands: int  # for each player of one round a deck
    bots: int  # that follow a tip, under each set of rules


class Check(NamedTuple):
    subject: str
    measured: str
    bound: str
    passed: bool


def at_most(subject: str, outcomes: list[bool], rate: float) -> Check:
    """Check that something happens no more often than `rate`, within binomial error."""
    count, trials = sum(outcomes), len(outcomes)
    most = int(stats.binom.ppf(1 - CHANCE, trials, rate))
    measured = f"{count / trials:.1%} of {trials:,}"
    return Check(subject, measured, f"{most / trials:.1%} or less", count <= most)


def near(subject: str, found: float, error: float, known: float, its_error: float = 0) -> Check:
    """Check that an estimate agrees with a known figure, within the standard errors of both."""
    places = max(1 - math.floor(math.log10(error)), 0)
    bound = f"near {known}" + (f" ± {its_error}" if its_error else "")
    agrees = abs(found - known) <= stats.norm.isf(CHANCE / 2) * math.hypot(error, its_error)
    return Check(subject, f"{found:.{places}f} ± {error:.{places}f}", bound, agrees)


def compare_samples(samples: list[Sample], widest: int, **options: Any) -> list[Comparison]:
    """Test these samples of differences as one family of comparisons, with no players' names."""
    return compare({(str(at), ""): each for at, each in enumerate(samples)}, widest, **options)
