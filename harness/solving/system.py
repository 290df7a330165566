"""Completing a counting system, and forecasting what it gains."""

from dataclasses import dataclass, replace

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Counts
from bj_bench.engine.rules import CHIP

from ..entrants.best_chart import best_chart
from ..entrants.counting import System
from .indices import best_indices, insurance_index
from .odds import CountedOdds
from .ramp import as_ramp, best_bets

_RARE = 1e-6  # a count that starts a smaller share of the rounds is not listed


@dataclass(frozen=True)
class AtCount:
    """The rounds that start at one count."""

    count: int
    frequency: float  # their share of all rounds
    edge: float  # their gain for each unit bet
    bet: int  # in units


@dataclass(frozen=True)
class SolvedSystem:
    system: System  # it has no ramp if it had none and none wins
    betting_correlation: float
    counts: list[AtCount]

    @property
    def gain(self) -> float:
        """The units that it gains in an average round."""
        return sum(each.frequency * each.edge * each.bet for each in self.counts)


def solve_system(given: System, rules: Rules, packs: int, spread: int) -> SolvedSystem:
    """Work out whichever of its ramp, insurance and indices a system lacks."""
    system = replace(given, chart=given.chart or best_chart(rules, packs))
    odds = CountedOdds(system, rules, packs)

    def bets_of(system: System) -> Counts:
        units = [system.units(count) for count in odds.counts.tolist()]
        return np.minimum(units, rules.max_bet // CHIP)

    def with_ramp(system: System) -> System:
        if given.ramp is not None:
            return system
        bets = best_bets(odds.frequencies, odds.edges(system), spread)
        return replace(system, ramp=as_ramp(odds.counts, bets))

    # An index is worth more where the bets are large, so a first ramp is found without them.
    actions, insurance = odds.gains_by_count(bets_of(with_ramp(system)))
    if given.insure is None:
        system = replace(system, insure=insurance_index(odds.counts, insurance))
    if given.indices is None:
        system = replace(system, indices=best_indices(system, odds, actions))
    system, edges = with_ramp(system), odds.edges(system)
    if (odds.frequencies * edges) @ bets_of(system) <= 0:
        system = replace(system, ramp=given.ramp)

    columns = odds.counts, odds.frequencies, edges, bets_of(system)
    rows = map(AtCount, *(column.tolist() for column in columns))
    return SolvedSystem(
        replace(system, chart=given.chart),
        odds.terms.betting_correlation,
        [row for row in rows if row.frequency >= _RARE],
    )
