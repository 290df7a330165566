"""With a fresh shoe for every round, a chart returns what an exact calculator says.

The figures are per cent of the opening bet, with no insurance. They come from Eric Farmer's
calculator, github.com/possibly-wrong/blackjack; that for `peek: false` from a patched copy of it.
"""

from collections.abc import Iterator
from typing import Any

from bj_bench.engine import Rules
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.rules import CARDS_IN_A_DEAL, CHIP
from bj_bench.harness.core.metrics import ADJUSTED_SCALE
from bj_bench.harness.stats.sample import Sample
from bj_bench.harness.workers.runner import Runner
from calibration import Check, Scale, near
from calibration.casino.games import CHART, STAND_ON_17, Gambler

_STRICT: dict[str, Any] = {"soft_17": "hit", "double_after_split": False}
_RETURNS: list[tuple[str, int, dict[str, Any], float]] = [
    ("the chart", 6, {}, -0.405922),
    ("the chart", 6, {"soft_17": "hit", "resplit_aces": True, "surrender": True}, -0.474042),
    ("the chart", 6, {"natural_pays": "6:5"}, -1.765612),
    ("the chart", 6, {"peek": False}, -0.579468),
    ("the chart", 2, _STRICT | {"double": "9-11"}, -0.661518),
    ("the chart", 1, _STRICT | {"double": "10-11", "split_hands": 2}, -0.502518),
    ("standing on 17", 6, {}, -5.675648),
]
_PLAYERS = {"the chart": CHART, "standing on 17": STAND_ON_17}


def check_exact_returns(runner: Runner, scale: Scale, seed: str) -> Iterator[Check]:
    """Check each return on its own shoes. The return as played tests the table without luck."""
    for name, packs, settings, exact in _RETURNS:
        rules = Rules(preset="casino", reshuffle=True, **settings)
        gambler = Gambler(_PLAYERS[name], rules, packs=packs)
        case = ", ".join([name, f"packs {packs}", *(f"{k} {v}" for k, v in settings.items())])
        rounds = packs * PACK_SIZE // CARDS_IN_A_DEAL  # of a shoe
        shoes, cut = range(scale.played_rounds // rounds), scale.adjusted_rounds // rounds

        samples = {"played": Sample(ADJUSTED_SCALE), "adjusted": Sample(ADJUSTED_SCALE)}
        for some, kinds in ((shoes[:cut], [*samples]), (shoes[cut:], ["played"])):
            for part in gambler.play(runner, f"{seed}, {case}", some, with_luck=len(kinds) > 1):
                for kind in kinds:
                    samples[kind].add(part.scores[kind])

        per_cent = 100 / (CHIP * rounds)
        for kind, sample in samples.items():
            subject = f"return of {case}: {kind}, {sample.size * rounds:,} rounds"
            yield near(subject, sample.mean * per_cent, sample.error * per_cent, exact)
