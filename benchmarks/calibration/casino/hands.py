"""One round a deck, for players that differ only by rare slips."""

from collections.abc import Iterator
from pathlib import Path

from bj_bench.engine import Rules
from bj_bench.harness.entrants.kinds import DebuggedModule
from bj_bench.harness.workers.runner import Runner
from calibration import Check, Scale, at_most
from calibration.casino.games import CHART, Gambler, Shoes
from calibration.luck_free import check_intervals, compared, runs_of

_RULES = Rules(preset="casino", rounds=1)
_SLIPPING = DebuggedModule(Path(__file__).with_name("slipping.py"))
_RUN = 3300  # decks


def check_hands(runner: Runner, scale: Scale, seed: str) -> Iterator[Check]:
    def record(**params: float) -> Shoes:
        gambler = Gambler(_SLIPPING, _RULES, params=params)
        return gambler.record(runner, seed, scale.hands)

    chart = Gambler(CHART, _RULES).record(runner, seed, scale.hands)
    for slip in (0.003, 0.01, 0.04):
        name = f"one round, slipping on {slip:.1%} of decisions"
        yield from check_intervals(
            name, record(slip=slip), chart, scale.tournaments, with_widths=False
        )

    rarer, oftener = (record(slip=slip, within=0.2) for slip in (0.027, 0.09))
    runs = zip(*(runs_of(each, _RUN) for each in (rarer, oftener, chart)), strict=True)
    failures = [compared([(a, b), (a, c), (b, c)])[0].outcome != "better" for a, b, c in runs]
    subject = f"slipping on 2.7% and on 9% of close decisions: not told apart in {_RUN:,} hands"
    yield at_most(subject, failures, 0.1)
