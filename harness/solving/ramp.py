"""The bets that give the best SCORE."""

import numpy as np

from bj_bench.engine.arrays import Counts, Floats

_RARE = 1e-4  # a count that starts a smaller share of the rounds gets no step of its own
# The edges that are tried as the one at which the largest bet begins, as shares.
_TOP_EDGES = np.geomspace(1e-4, 10, 2000)


def best_bets(frequencies: Floats, edges: Floats, spread: int) -> Counts:
    """Return the units to bet by count, from 1 to `spread`. They never fall as the count rises.

    SCORE grows with the mean gain over the root of the mean squared bet. The best bets are in
    proportion to the edge, as far as whole units allow, so only that proportion is searched for.
    """
    common = np.flatnonzero(frequencies >= min(_RARE, frequencies.max()))
    rising = np.minimum.accumulate(edges[common][::-1])[::-1]
    by_count = np.zeros(len(edges))
    by_count[common] = rising.clip(min=0)
    by_count = np.maximum.accumulate(by_count)

    ramps = (spread * by_count / _TOP_EDGES[:, np.newaxis]).round().clip(1, spread)
    merits = ramps @ (frequencies * edges) / np.sqrt(ramps**2 @ frequencies)
    best: Counts = ramps[merits.argmax()].astype(np.intp)
    return best


def as_ramp(counts: Counts, bets: Counts) -> dict[int, int]:
    steps = np.diff(bets, prepend=1) != 0
    return dict(zip(counts[steps].tolist(), bets[steps].tolist(), strict=True))
