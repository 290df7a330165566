"""Checks the statistics against known answers, on real games: `python benchmarks/calibrate.py`.

Exits 1 if any figure is out of bounds. The bounds allow for chance at the 0.1% level.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing

from bj_bench.engine.decks.seeds import secret_seed
from bj_bench.harness.workers.pool import Pool, available_cores
from calibration import Check, Scale
from calibration.casino.desirability import check_desirability
from calibration.casino.exact import check_exact_returns
from calibration.casino.hands import check_hands
from calibration.casino.shoes import check_shoes
from calibration.crashing import check_crashing
from calibration.luck import check_luck
from calibration.money import check_money
from calibration.peeking import check_peeking
from calibration.scores import play
from calibration.tips import check_tips
from calibration.verdicts import check_verdicts

FULL = Scale(
    decks=2_000_000,
    slow_decks=12_000,
    money_decks=1_000_000,
    tournaments=2000,
    peeking_runs=20,
    played_rounds=140_000_000,
    adjusted_rounds=5_000_000,
    shoes=1_000_000,
    hands=1_000_000,
    bots=30,
)
QUICK = Scale(
    decks=30_000,
    slow_decks=240,
    money_decks=10_000,
    tournaments=30,
    peeking_runs=1,
    played_rounds=150_000,
    adjusted_rounds=150_000,
    shoes=4000,
    hands=10_000,
    bots=1,
)
PARTS = (
    "workshop",
    "betting",
    "casino-shoes",
    "casino-hands",
    "casino-exact",
    "desirability",
    "tips",
)


def checks(parts: Sequence[str], scale: Scale, seed: str) -> Iterator[Check]:
    if "workshop" in parts:
        yield from _check_workshop(scale, seed)
    if "betting" in parts:
        yield from check_money(scale.money_decks, scale.tournaments, seed)
    if "tips" in parts:
        yield from check_tips(scale.bots, seed)
    with closing(Pool(available_cores())) as pool:
        if "casino-shoes" in parts:
            yield from check_shoes(pool, scale, seed)
        if "casino-hands" in parts:
            yield from check_hands(pool, scale, seed)
        if "casino-exact" in parts:
            yield from check_exact_returns(pool, scale, seed)
        if "desirability" in parts:
            yield from check_desirability(pool, scale, seed)


def _check_workshop(scale: Scale, seed: str) -> Iterator[Check]:
    fast = play(["cautious", "basic", "threshold"], scale.decks, seed)
    slow = play(["custom", "counter"], scale.slow_decks, seed)
    yield from check_luck(fast | slow)
    yield from check_verdicts(fast, scale.tournaments, seed)
    yield from check_crashing(fast["cautious"], scale.tournaments, seed)
    yield from check_peeking(fast | slow, scale.peeking_runs, seed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="far fewer games, so wider bounds")
    parser.add_argument("--seed", default=secret_seed(), help="by default, a new one")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="these parts")
    options = parser.parse_args()

    print(f"Seed: {options.seed}\n\n| check | measured | must be | |\n| --- | --- | --- | --- |")
    failures, scale = 0, QUICK if options.quick else FULL
    for subject, measured, bound, passed in checks(options.only, scale, options.seed):
        print(f"| {subject} | {measured} | {bound} | {'ok' if passed else 'FAIL'} |", flush=True)
        failures += not passed
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
