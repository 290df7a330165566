"""Shoes dealt to the cut card: counters' gains, luck, peeking, and the tests for money."""

from collections.abc import Iterator
from statistics import median_high as median
from typing import Any

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.rules import CHIP
from bj_bench.harness.core.metrics import ADJUSTED_SCALE
from bj_bench.harness.entrants.kinds import BuiltIn
from bj_bench.harness.workers.runner import Runner
from calibration import Check, Scale, near
from calibration.casino.games import (
    CHART,
    ERRATIC,
    STAND_ON_17,
    Gambler,
    Shoes,
    foresight,
    martingale,
    ramp,
)
from calibration.luck_free import check_intervals, compared, looks, runs_of
from calibration.peeking import check_honest, raises_alarm

_DEFAULTS = Rules(preset="casino")
# Units for 100 rounds, their standard error, and the deviation of a round. They come from a
# separate simulator of our own, and only the first has an outside check: Wizard of Odds' -0.426.
_SIMULATED = {
    "the chart": (Gambler(CHART, _DEFAULTS), -0.427, 0.006, 1.154),
    "the chart with the ramp": (Gambler(CHART, _DEFAULTS, ramp), 0.396, 0.011, 2.291),
    "`hi_lo`": (Gambler(BuiltIn("hi_lo"), _DEFAULTS), 0.706, 0.008, 2.355),
}
_AWKWARD: list[dict[str, Any]] = [
    {"penetration": 1, "surrender": True, "resplit_aces": True},
    {"penetration": 1, "surrender": True, "peek": False},
    {"reshuffle": True, "soft_17": "hit", "natural_pays": "6:5"},
]
_CAPS = 50, 5000
_LONGEST_RUN, _PEEKING_RUN = 1000, 200  # shoes


def check_shoes(runner: Runner, scale: Scale, seed: str) -> Iterator[Check]:
    def record(gambler: Gambler, count: int = scale.shoes) -> Shoes:
        return gambler.record(runner, seed, count)

    records = {name: record(gambler) for name, (gambler, *_) in _SIMULATED.items()}
    for name, shoes in records.items():
        yield from _check_gains(name, shoes)
    flat = records["the chart"]
    yield _check_counting_wins(records["`hi_lo`"], flat)

    records["`custom`"] = record(Gambler(BuiltIn("custom"), _DEFAULTS))
    records["standing on 17"] = record(Gambler(STAND_ON_17, _DEFAULTS))
    for cap in _CAPS:
        rules = Rules(preset="casino", max_bet=cap)
        records[f"a doubler up to {cap:,}"] = record(Gambler(CHART, rules, martingale))
    for name, shoes in records.items():
        rival = records["standing on 17"] if shoes is flat else flat
        yield from check_intervals(name, shoes, rival, scale.tournaments)

    for settings in _AWKWARD:
        name = ", ".join(["random play on one pack", *(f"{k} {v}" for k, v in settings.items())])
        rules = Rules(preset="casino", **settings)
        records[name] = record(Gambler(ERRATIC, rules, martingale, packs=1))

    for name, shoes in records.items():
        error = shoes.spread.sum() ** 0.5 / len(shoes.luck)
        yield near(f"luck of {name}, for each shoe", shoes.luck.mean(), error, 0)
    yield from check_honest([(each.luck, each.spread) for each in records.values()])

    cheat = record(Gambler(CHART, _DEFAULTS, foresight), scale.peeking_runs * _PEEKING_RUN)
    runs = zip(
        *(each.reshape(-1, _PEEKING_RUN) for each in (cheat.luck, cheat.spread)), strict=True
    )
    caught = [raises_alarm(*run) for run in runs]
    subject = f"a bettor who sees the next card is flagged in {_PEEKING_RUN} shoes"
    yield Check(subject, f"{sum(caught)} of {len(caught)} runs", "all", all(caught))


def _check_gains(name: str, shoes: Shoes) -> Iterator[Check]:
    _, expected, its_error, deviation = _SIMULATED[name]
    count, rounds = len(shoes.rounds), shoes.rounds.sum()
    errors = {}
    for kind, scores in shoes.scores.items():
        units = 100 * scores / (CHIP * ADJUSTED_SCALE)
        gain = units.sum() / rounds
        errors[kind] = (units - gain * shoes.rounds).std() * count**0.5 / rounds
        subject = f"units for 100 rounds of {name}: {kind}, {count:,} shoes"
        yield near(subject, gain, errors[kind], expected, its_error)

    square = shoes.squares.sum() / rounds
    found = (square - (shoes.gains.sum() / rounds) ** 2) ** 0.5 / CHIP
    error = (shoes.squares - square * shoes.rounds).std() * count**0.5 / rounds / square / 2 * found
    yield near(f"deviation of a round of {name}", found, error, deviation, 0.001)

    times = np.divide(*map(np.var, shoes.scores.values()))
    yield Check(
        f"variance of {name}", f"{times:.0f} times smaller", "20 times or more", times >= 20
    )


def _check_counting_wins(counter: Shoes, flat: Shoes) -> Check:
    def stop(run: tuple[Shoes, Shoes]) -> int:
        for size in looks(_LONGEST_RUN):
            (found,) = compared([(run[0].part(0, size), run[1].part(0, size))], anytime=True)
            if found.outcome != "undecided":
                return size if found.outcome == "better" else _LONGEST_RUN
        return _LONGEST_RUN

    runs = zip(runs_of(counter, _LONGEST_RUN), runs_of(flat, _LONGEST_RUN), strict=True)
    stops = [*map(stop, runs)]
    measured = f"{min(stops):,} to {max(stops):,} shoes (median of {len(stops)}: {median(stops):,})"
    subject = "`hi_lo` beats the chart, in runs that stop early"
    return Check(subject, measured, "a median of 500 at most", median(stops) <= 500)
