"""A bettor who doubles after each loss is worse than a flat one. How often is it called better?"""

from collections.abc import Iterator

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.actions import HIT, STAND
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.rules import CHIP, MAX_BET
from bj_bench.engine.rulesets.betting import BETTING
from bj_bench.engine.rulesets.betting.table import BettingTable
from bj_bench.harness.core.metrics import ADJUSTED_SCALE
from bj_bench.harness.stats import ALPHA
from bj_bench.harness.stats.sample import Sample
from calibration import Check, at_most, compare_samples
from calibration.casino.games import Shoes
from calibration.luck_free import check_intervals

_DECKS_AT_ONCE = 10_000
_CASES = {
    "no cap": Rules(preset="betting", max_bet=MAX_BET),
    "bets up to 50": Rules(preset="betting"),
}


def check_money(decks: int, tournaments: int, seed: str) -> Iterator[Check]:
    for case, rules in _CASES.items():
        starts = range(0, decks, _DECKS_AT_ONCE)
        doubling, flat = (
            Shoes.joined(_play(rules, seed, start, doubles=doubles) for start in starts)
            for doubles in (True, False)
        )
        gap = (doubling.adjusted - flat.adjusted).mean() / ADJUSTED_SCALE
        yield Check(f"doubling less flat, {case}", f"{gap:+.2f} a deck", "below zero", gap < 0)
        yield from check_intervals(f"betting, a doubler, {case}", doubling, flat, tournaments)

        worst, best = map(int, BETTING.score_bounds(np.array(PACK_SIZE), rules, "money"))
        for length in (5, 30, 1000):
            runs = (doubling.gains - flat.gains)[: decks // length * length].reshape(-1, length)
            samples = [*map(Sample.of, runs[:tournaments])]
            ours = [compare_samples([each], best - worst, reach=-2 * worst)[0] for each in samples]
            wrong = [e.outcome == "better" or not e.low <= gap <= e.high for e in ours]
            subject = f"money as played, {case}, {length:,} decks: a false verdict, or a miss"
            check = at_most(subject, wrong, ALPHA)
            if length == 30:
                naive = [compare_samples([each], best - worst)[0].outcome for each in samples]
                share = naive.count("better") / len(naive)
                check = check._replace(measured=f"{check.measured} (unguarded: {share:.1%})")
            yield check


def _play(rules: Rules, seed: str, start: int, *, doubles: bool) -> Shoes:
    """Play some decks as a bettor who hits below 12."""
    decks = shuffled_decks(seed, range(start, start + _DECKS_AT_ONCE))
    table = BettingTable(decks, rules)
    bets, pots = np.full(len(decks), CHIP), np.full(len(decks), rules.pot)
    waiting = table.begin(np.arange(len(decks)))
    while waiting.size:
        totals = table.player.total(waiting)
        if doubles:
            games = waiting[totals == 0]
            change, pots[games] = table.pot[games] - pots[games], table.pot[games]
            wanted = np.select([change < 0, change > 0], [2 * bets[games], CHIP], bets[games])
            bets[games] = np.minimum(wanted, np.minimum(pots[games] // CHIP * CHIP, rules.max_bet))
        moves = np.select([totals == 0, totals < 12], [bets[waiting], HIT], STAND)
        waiting = table.act(waiting, moves)
    return Shoes.of(table.outcome(), BETTING.luck.measure(table.logs, decks, rules, "money"))
