"""How often does `not_worse_than` pass a player that is too much worse through rare crashes?

The player crashes on one deck in 350, which costs 0.012 wins a deck, against a margin of 0.01.
Otherwise it scores as its baseline does, or with a little noise added that averages zero.
"""

from collections.abc import Iterator

import numpy as np

from bj_bench.engine.arrays import Counts
from bj_bench.harness.core.batches import batches
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.core.metrics import ADJUSTED_SCALE
from bj_bench.harness.stats import ALPHA, TIE_MARGIN
from bj_bench.harness.stats.sample import Sample
from bj_bench.harness.tournament.gates import StrengthGate
from calibration import MOST_WINS, Check, at_most, compare_samples
from calibration.scores import DeckScores

_CRASH_RATE = 1 / 350
_MOST_DECKS = 200_000
_GATE = StrengthGate("crashing", "baseline", TIE_MARGIN)


def check_crashing(scores: DeckScores, tournaments: int, seed: str) -> Iterator[Check]:
    rng = np.random.default_rng(list(seed.encode()))
    for kind, noise in (("otherwise identical", 0), ("otherwise as strong", 50)):
        passes = [_passes(scores.adjusted, noise, rng) for _ in range(tournaments)]
        yield at_most(f"not_worse_than passes a rare crasher, {kind}", passes, ALPHA)


def _passes(baseline: Counts, noise: int, rng: np.random.Generator) -> bool:
    """Simulate a run on the baseline's scores until the gate is settled. Return if it passed."""
    differences = Sample(ADJUSTED_SCALE)
    for look in batches(GeneratedDecks(_MOST_DECKS, 1, ""), growing=True):
        crashes, forfeits = rng.random(len(look)) < _CRASH_RATE, -rng.choice(baseline, len(look))
        differences.add(np.where(crashes, forfeits, rng.integers(-noise, noise + 1, len(look))))
        (found,) = compare_samples([differences], MOST_WINS, anytime=True)
        if found.outcome != "undecided" and not _GATE.could_yet_pass(found):
            break
    return _GATE.is_met_by(found)
