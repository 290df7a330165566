"""How often a round starts at each depth of the shoe, with each sum of tags."""

import math
from typing import NamedTuple

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Counts, Floats
from bj_bench.engine.rules import CARDS_IN_A_DEAL

from .tags import Tags

# The share of rounds that take 0, 1, 2... cards, with the best chart on six packs.
_ROUND_LENGTHS = (0, 0, 0, 0, 0.18, 0.39, 0.28, 0.11, 0.03, 0.01)
_POINTS = np.array([7, *range(2, 11)])  # how far each value takes a hand; an ace is 1 or 11
_MOST_DEPTHS = 80
_MOST_SUMS = 200  # at one depth
_DEVIATIONS = 4.5  # sums that are further from the mean are left out


class Starts(NamedTuple):
    """The states in which a round can start. Each array has an entry for each."""

    seen: Counts  # the number of cards
    seen_sum: Floats  # the sum of their tags
    chance: Floats

    @classmethod
    def of(cls, tags: Tags, rules: Rules, shoe_size: int) -> "Starts":
        parts = []
        for seen, rounds in _rounds_by_depth(rules, shoe_size).items():
            sums, chances = _sums_of(seen, tags, shoe_size)
            parts.append((np.full(len(sums), seen), sums, rounds * chances))
        depths, sums, chances = map(np.concatenate, zip(*parts, strict=True))
        return cls(depths, sums, chances / chances.sum())


def _rounds_by_depth(rules: Rules, shoe_size: int) -> dict[int, float]:
    """Return how many rounds of a shoe start after each number of cards, merging near depths."""
    cut = min(rules.cards_to_the_cut(shoe_size), shoe_size - CARDS_IN_A_DEAL + 1)
    rounds, this_round = np.zeros(cut), np.eye(1, cut)[0]
    for _ in range(1 if rules.reshuffle else rules.most_rounds(shoe_size)):
        rounds += this_round
        this_round = np.convolve(this_round, _ROUND_LENGTHS)[:cut]
    later = np.flatnonzero(rounds > 1e-6)[1:]
    groups = (group for group in np.array_split(later, _MOST_DEPTHS) if group.size)
    return {0: 1.0} | {round(group.mean()): rounds[group].sum() for group in groups}


def _sums_of(seen: int, tags: Tags, shoe_size: int) -> tuple[Floats, Floats]:
    """Return the sums that the tags of `seen` cards can have, and the chance of each."""
    if not seen:
        return np.zeros(1), np.ones(1)
    mean = seen * tags.mean
    deviation = tags.deviation * math.sqrt(seen * (shoe_size - seen) / (shoe_size - 1))
    reach = _DEVIATIONS * deviation
    step = np.gcd.reduce(np.diff(2 * tags.values).astype(int)) / 2
    step *= math.ceil(2 * reach / step / _MOST_SUMS)
    sums = np.arange(seen * tags.values.min(), seen * tags.values.max() + step / 2, step)
    sums = sums[abs(sums - mean) <= reach]
    chances = np.exp(-(((sums - mean) / deviation) ** 2) / 2)  # a bell curve
    # High cards make short rounds, so a round is likelier to start here if more of them are gone.
    chances *= tags.shares_at((sums - mean) / seen / tags.deviation) @ _POINTS
    return sums, chances / chances.sum()
