"""Desirability: false verdicts between equal players that bet different amounts, and misses.

Each run draws its shoes at random from those that were played, so the figure over all of those is
the true one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median_high as median
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Counts, Floats
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.casino import CASINO
from bj_bench.engine.rulesets.casino.table import CasinoTable
from bj_bench.engine.rulesets.hands import Games
from bj_bench.engine.turn import BatchInfo
from bj_bench.harness.core.metrics import DESIRABILITY
from bj_bench.harness.entrants.kinds import BuiltIn, Player
from bj_bench.harness.stats import ALPHA
from bj_bench.harness.stats.compare import compare, mean_interval
from bj_bench.harness.stats.comparison import Comparison
from bj_bench.harness.stats.desirability import SCALE, DesirabilitySums, GameLimits
from bj_bench.harness.stats.widened import Stakes
from bj_bench.harness.workers.runner import Runner
from calibration import Check, Scale, at_most
from calibration.casino.games import CHART, Bettor, Gambler, Shoes, martingale, ramp
from calibration.luck_free import LENGTHS, looks

_FEWEST_PLAYED, _LONGEST_RACE = 2000, 100_000  # shoes
_NAMES = "one", "other"


@dataclass(frozen=True)
class _Raised:
    """These bets are a bettor's, or flat ones, and are multiplied in a random share of rounds."""

    bettor: Bettor | None
    times: int
    share: float
    coins: Generator

    def __call__(self, table: CasinoTable, games: Games, batch: BatchInfo, shoes: Decks) -> Counts:
        bets = self.bettor(table, games, batch, shoes) if self.bettor else CHIP
        return bets * np.where(self.coins.random(len(games)) < self.share, self.times, 1)


class _Pair(NamedTuple):
    one: Shoes
    other: Shoes
    max_bet: int


class _Look(NamedTuple):
    decks: int
    lead: Comparison
    interval: tuple[float, float]  # of the first player


def check_desirability(runner: Runner, scale: Scale, seed: str) -> Iterator[Check]:
    rng, hi_lo = np.random.default_rng(list(seed.encode())), BuiltIn("hi_lo")

    def record(player: Player, bettor: Bettor | None, max_bet: int = 500) -> Shoes:
        gambler = Gambler(player, Rules(preset="casino", max_bet=max_bet), bettor)
        return gambler.record(runner, seed, max(scale.shoes // 10, _FEWEST_PLAYED))

    def raised(player: Player, bettor: Bettor | None, times: int, share: float = 1) -> Shoes:
        return record(player, _Raised(bettor, times, share, *rng.spawn(1)))

    flat, counter, doubler = record(CHART, None), record(hi_lo, None), record(CHART, martingale)
    noisy = [raised(hi_lo, ramp, 2, 1 / 2) for _ in _NAMES]
    rare_rounds = [raised(CHART, None, 100, 1 / 10_000) for _ in _NAMES]
    rare_shoes = [_times(flat, 1 + 99 * (rng.random(len(flat.rounds)) < 1 / 1000)) for _ in _NAMES]
    equals = {
        "flat 5 and flat 50": _Pair(flat, raised(CHART, None, 10), 50),
        "a ramp and twice the ramp": _Pair(counter, raised(hi_lo, ramp, 2), 80),
        "noisy ramps, one twice the other": _made_equal(noisy, 160, times=2),
        "bets of 500 in rare rounds": _made_equal(rare_rounds, 500),
    }
    runs = scale.tournaments // 2
    for name, pair in equals.items():
        yield from _check_pair(name, pair, rng, runs, adjusted=True)
    # No interval can allow for whole shoes of huge bets that it has not seen.
    name, pair = "bets of 500 on rare shoes", _made_equal(rare_shoes, 500)
    verdicts, misses = _check_pair(name, pair, rng, runs, adjusted=True)
    yield verdicts._replace(measured=f"{verdicts.measured} (its own figure: {misses.measured})")

    doubling = _Pair(doubler, flat, 500)
    yield from _check_pair("a doubler and flat 5", doubling, rng, runs, adjusted=True)
    yield from _check_pair("a doubler and flat 5", doubling, rng, runs // 5, adjusted=False)

    ramps = _Pair(counter, record(CHART, ramp), 50)
    yield from _check_pair("`hi_lo` and the chart with its ramp", ramps, rng, runs, adjusted=True)
    yield _check_indices_win(ramps, rng, runs)


def _times(shoes: Shoes, factor: Counts | int) -> Shoes:
    """Multiply every bet of each shoe, which changes no card and no decision."""
    powers = Shoes._make([0, 1, 1, 2, 1, 2])
    return Shoes(*(each * factor**power for each, power in zip(shoes, powers, strict=True)))


def _made_equal(records: list[Shoes], max_bet: int, times: int = 1) -> _Pair:
    """Give each player both records, so that chance leaves neither ahead over all the shoes."""
    one, other = Shoes.joined(iter(records)), Shoes.joined(reversed(records))
    return _Pair(one, _times(other, times), max_bet)


def _check_pair(
    name: str, pair: _Pair, rng: Generator, runs: int, *, adjusted: bool
) -> Iterator[Check]:
    one, other = (_terms(each, adjusted=adjusted).sum(axis=1) for each in pair[:2])
    true, true_lead = _figure(*one), _figure(*one) - _figure(*other)
    is_equal = abs(true_lead) < 1e-6

    def errors(look: _Look) -> tuple[bool, bool]:
        _, lead, (low, high) = look
        return not lead.low <= true_lead <= lead.high, not low <= true <= high

    def tried(sizes: list[int], *, anytime: bool) -> Floats:
        found = (_run(pair, rng, sizes, adjusted=adjusted, anytime=anytime) for _ in range(runs))
        return np.array([[*map(errors, run)] for run in found])

    fixed = tried([*LENGTHS], anytime=False)
    columns = {f"{length:,} shoes": fixed[:, at] for at, length in enumerate(LENGTHS)}
    columns["any look"] = tried(looks(LENGTHS[-1]), anytime=True).any(axis=1)
    kinds = "false verdicts" if is_equal else "misses of the gap", "misses of its own figure"
    for at, kind in enumerate(kinds):
        subject = f"desirability{' as played' * (not adjusted)}, {name}: {kind}"
        checks = [at_most(subject, each[:, at].tolist(), ALPHA) for each in columns.values()]
        shares = (f"{each[:, at].mean():.1%} ({length})" for length, each in columns.items())
        measured = f"{', '.join(shares)} of {runs:,}"
        yield checks[0]._replace(measured=measured, passed=all(each.passed for each in checks))


def _check_indices_win(pair: _Pair, rng: Generator, runs: int) -> Check:
    def stop() -> int:
        found = _run(pair, rng, looks(_LONGEST_RACE), adjusted=True, anytime=True)
        last = next((each for each in found if each.lead.outcome != "undecided"), None)
        return last.decks if last and last.lead.outcome == "better" else _LONGEST_RACE

    stops = [stop() for _ in range(runs)]
    measured = f"{min(stops):,} to {max(stops):,} shoes (median of {runs:,}: {median(stops):,})"
    subject = "desirability: `hi_lo` beats the chart with its ramp, in runs that stop early"
    return Check(subject, measured, "a median of 5,000 at most", median(stops) <= 5000)


def _run(
    pair: _Pair, rng: Generator, sizes: list[int], *, adjusted: bool, anytime: bool
) -> Iterator[_Look]:
    """Draw shoes for both players, and look at the run when it reaches each of these sizes."""
    rules = Rules(preset="casino", max_bet=pair.max_bet)
    worst, _ = CASINO.score_bounds(np.array([6 * PACK_SIZE]), rules, "money")
    limits = GameLimits(-int(worst[0]), pair.max_bet)
    own, lead = [DesirabilitySums(limits) for _ in _NAMES], DesirabilitySums(limits, players=2)
    staked, rounds = np.zeros((2, 2))
    for size, more in zip(sizes, np.diff([0, *sizes]), strict=True):
        rows = rng.integers(len(pair.one.rounds), size=more)
        drawn = [Shoes(*(column[rows] for column in shoes)) for shoes in pair[:2]]
        terms = [_terms(each, adjusted=adjusted) for each in drawn]
        lead.add(*terms)
        for sums, each in zip(own, terms, strict=True):
            sums.add(each)
        staked += [each.staked.sum() for each in drawn]
        rounds += [each.rounds.sum() for each in drawn]

        samples = [each.sample() for each in own]
        bets = staked / rounds * [each.worth_of_money for each in samples]
        (found,) = compare(
            {_NAMES: lead.sample()},
            2 * SCALE,
            anytime=anytime,
            margin=DESIRABILITY.tie_margin,
            reach=0,
            stakes={_NAMES: Stakes(max(bets))} if adjusted else None,
        )
        stakes = Stakes(bets[0]) if adjusted else None
        ends = mean_interval(samples[0], -SCALE, SCALE, anytime=anytime, reach=0, stakes=stakes)
        yield _Look(size, found, ends)


def _terms(shoes: Shoes, *, adjusted: bool) -> Floats:
    gains = shoes.gains - shoes.luck if adjusted else shoes.gains
    return np.array([gains, shoes.rounds, shoes.gains, shoes.squares])


def _figure(gain: float, rounds: float, played: float, squares: float) -> float:
    return 1000 * gain / math.sqrt(rounds * squares - played**2)
