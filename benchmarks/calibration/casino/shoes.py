"""Shoes dealt to the cut card: counters' gains, luck, peeking, and the tests for money."""

from collections.abc import Iterator
from statistics import median_high as median
from typing import Any

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Counts
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.casino import CASINO
from bj_bench.harness.core.batches import batches
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.core.metrics import ADJUSTED_SCALE
from bj_bench.harness.entrants.kinds import BuiltIn
from bj_bench.harness.stats import ALPHA
from bj_bench.harness.stats.comparison import Comparison
from bj_bench.harness.stats.sample import Sample
from bj_bench.harness.workers.runner import Runner
from calibration import Check, Scale, at_most, compare_samples, near
from calibration.casino.games import CHART, ERRATIC, Gambler, Shoes, foresight, martingale, ramp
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
_LONGEST_RUN, _PEEKING_RUN = 4000, 200  # shoes


def check_shoes(runner: Runner, scale: Scale, seed: str) -> Iterator[Check]:
    def record(gambler: Gambler, count: int = scale.shoes) -> Shoes:
        return gambler.record(runner, seed, count)

    records = {name: record(gambler) for name, (gambler, *_) in _SIMULATED.items()}
    for name, shoes in records.items():
        yield from _check_gains(name, shoes)
        yield _check_reach(name, shoes, _DEFAULTS)
    flat = records["the chart"]
    yield _check_counting_wins(records["`hi_lo`"], flat)

    for cap in _CAPS:
        name, rules = f"a martingale up to {cap:,}", Rules(preset="casino", max_bet=cap)
        records[name] = record(Gambler(CHART, rules, martingale))
        yield _check_reach(name, records[name], rules)
        yield from _check_error_rates(name, records[name], flat, rules, scale.tournaments)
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
    runs = _runs(counter.scores["adjusted"] - flat.scores["adjusted"], _LONGEST_RUN)
    stops = [
        next((size for size, found in _looks(run, _DEFAULTS) if found.outcome == "better"), 0)
        for run in runs
    ]
    measured = f"{min(stops):,} to {max(stops):,} shoes (median of {len(runs)}: {median(stops):,})"
    subject = "`hi_lo` beats the chart, in runs that stop early"
    return Check(subject, measured, f"{_LONGEST_RUN:,} at most", all(stops))


def _check_error_rates(
    name: str, doubling: Shoes, flat: Shoes, rules: Rules, tournaments: int
) -> Iterator[Check]:
    """Check intervals for the gap to flat bets. The gap over all shoes stands for the true gap."""
    differences = doubling.scores["adjusted"] - flat.scores["adjusted"]
    gap = differences.mean() / ADJUSTED_SCALE
    for length in (30, len(differences) // 100):
        misses = [
            any(not found.low <= gap <= found.high for _, found in _looks(run, rules))
            for run in _runs(differences, length)[:tournaments]
        ]
        subject = f"{name}, up to {length:,} shoes: an interval misses the gap of {gap:+.2f}"
        yield at_most(subject, misses, ALPHA)


def _check_reach(name: str, shoes: Shoes, rules: Rules) -> Check:
    furthest, (_, reach) = abs(shoes.gains - shoes.luck).max(), _bound_and_reach(rules)
    subject = f"furthest adjusted score of {name}"
    return Check(subject, f"{furthest:,.0f}", f"{reach:,} at most", furthest <= reach)


def _runs(differences: Counts, length: int) -> Counts:
    return differences[: len(differences) // length * length].reshape(-1, length)


def _bound_and_reach(rules: Rules) -> tuple[int, int]:
    bound = -int(CASINO.score_bounds(np.array(6 * PACK_SIZE), rules, "money").worst)
    return bound, CASINO.luck.reach(rules, bound)


def _looks(differences: Counts, rules: Rules) -> Iterator[tuple[int, Comparison]]:
    """Yield the number of shoes and the comparison, each time that `--until-decided` looks."""
    (bound, reach), sample = _bound_and_reach(rules), Sample(ADJUSTED_SCALE)
    for look in batches(GeneratedDecks(len(differences), 6, ""), growing=True):
        sample.add(differences[look.start : look.stop])
        (found,) = compare_samples([sample], 2 * bound, reach=2 * reach, rarely_further=True)
        yield sample.size, found
