"""Checks the statistics against known answers, on real games: `python benchmarks/calibrate.py`.

Exits 1 if any figure is out of bounds. The bounds allow for chance at the 0.1% level.
"""

import argparse
import sys
from collections.abc import Iterator

from bj_bench.engine.decks.seeds import secret_seed
from calibration import Check, Scale
from calibration.crashing import check_crashing
from calibration.luck import check_luck
from calibration.money import check_money
from calibration.peeking import check_peeking
from calibration.scores import play
from calibration.verdicts import check_verdicts

FULL = Scale(
    decks=2_000_000, slow_decks=12_000, money_decks=1_000_000, tournaments=2000, peeking_runs=20
)
QUICK = Scale(decks=30_000, slow_decks=240, money_decks=10_000, tournaments=30, peeking_runs=1)


def checks(scale: Scale, seed: str) -> Iterator[Check]:
    fast = play(["cautious", "basic", "threshold"], scale.decks, seed)
    slow = play(["custom", "counter"], scale.slow_decks, seed)
    yield from check_luck(fast | slow)
    yield from check_verdicts(fast, scale.tournaments, seed)
    yield from check_crashing(fast["cautious"], scale.tournaments, seed)
    yield from check_peeking(fast | slow, scale.peeking_runs, seed)
    yield from check_money(scale.money_decks, scale.tournaments, seed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="far fewer games, so wider bounds")
    parser.add_argument("--seed", default=secret_seed(), help="by default, a new one")
    options = parser.parse_args()

    print(f"Seed: {options.seed}\n\n| check | measured | must be | |\n| --- | --- | --- | --- |")
    failures = 0
    for subject, measured, bound, passed in checks(QUICK if options.quick else FULL, options.seed):
        print(f"| {subject} | {measured} | {bound} | {'ok' if passed else 'FAIL'} |", flush=True)
        failures += not passed
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
