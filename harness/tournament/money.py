"""One player's bets and rounds, summed for the figures that rest on them."""

import math

import numpy as np

from bj_bench.engine.arrays import Counts, Floats, Integers, Mask
from bj_bench.engine.rules import CARDS_IN_A_DEAL, CHIP
from bj_bench.engine.rulesets.outcome import Outcome

from ..core.money import Figure, MoneyFigures
from ..stats import risk
from ..stats.ratio import Ratio
from ..stats.widened import Stakes
from .plan import Plan


class MoneyKeeper:
    def __init__(self, plan: Plan) -> None:
        self.ruins = 0
        self._plan = plan
        room = plan.decks.longest // CARDS_IN_A_DEAL
        self._most_rounds = min(room, plan.rules.rounds or room)
        self._per_bet, self._per_round = Ratio(plan.ranked_scale), Ratio(plan.ranked_scale)
        self._gained = 0  # as played, in whole numbers of one over the rule set's scale
        self._sum, self._squares = 0.0, 0.0  # of the gains of the rounds that give the deviation

    def add(
        self,
        outcome: Outcome | None,
        sizes: Counts,
        *,
        played: Counts,
        ranked: Integers,
        forfeited: Counts,
        is_new: Mask,
    ) -> None:
        """Add a batch. A forfeit does not count as ruin.

        Its cost counts as bet and lost, evenly over the most rounds that its deck allows. But
        for desirability it adds no rounds and no deviation, as those would flatter a loser.
        """
        gained = played / self._plan.played_scale
        rounds, sums, squares = _finished_rounds(outcome, len(played))
        staked = np.zeros(len(played), np.int64)
        if outcome and outcome.money:
            staked[:] = outcome.money.staked
        ruined = self._plan.rules.pot + gained < CHIP

        cost = -gained[forfeited]
        staked[forfeited], ruined[forfeited] = cost, False
        if self._plan.metric.is_per_deck:
            rounds[forfeited] = np.minimum(sizes[forfeited] // CARDS_IN_A_DEAL, self._most_rounds)
            sums[forfeited], squares[forfeited] = -cost, cost**2 / np.maximum(rounds[forfeited], 1)

        self._per_bet.add(ranked[is_new], staked[is_new])
        self._per_round.add(ranked[is_new], rounds[is_new])
        self._gained += int(played[is_new].sum())
        self._sum += float(sums[is_new].sum())
        self._squares += float(squares[is_new].sum())
        self.ruins += int(np.count_nonzero(ruined[is_new]))

    @property
    def return_per_bet(self) -> float | None:
        """The gain for each unit bet. It is always as played, even if adjusted scores rank."""
        staked = self._per_bet.amounts.total
        return self._gained / (staked * self._plan.played_scale) if staked else None

    @property
    def stakes(self) -> Stakes | None:
        """What the test of its ranked scores goes by, or None if their luck is left in."""
        if self._plan.luck != "remove":
            return None
        rounds = self._per_round.amounts.total
        return Stakes(self._per_bet.amounts.total / rounds if rounds else CHIP)

    def figures(self) -> MoneyFigures | None:
        """Work out the card counters' figures, or return None if no round was played."""
        if not (rounds := self._per_round.amounts.total):
            return None
        plan, reach = self._plan, self._plan.reach()
        assert reach is not None
        most_rounds = self._most_rounds
        most_staked = min(most_rounds * plan.rules.max_bet, -plan.score_bounds()[0])
        deviation = math.sqrt(max(self._squares / rounds - (self._sum / rounds) ** 2, 0))
        edges, means = (
            (each.estimate, *each.interval(reach, most, self.stakes, anytime=plan.until_decided))
            for each, most in ((self._per_bet, most_staked), (self._per_round, most_rounds))
        )
        has_edge = deviation > 0 and self._per_round.estimate > 0
        return MoneyFigures(
            edge=Figure.between(*edges),
            units_per_100_rounds=Figure.between(*(100 * mean / CHIP for mean in means)),
            deviation=deviation / CHIP,
            n0=Figure.between(*(risk.n0(e, deviation) for e in means)) if has_edge else None,
            score=Figure.between(*(risk.score(e, deviation) for e in means)) if has_edge else None,
            risk_of_ruin=(
                Figure.between(*(risk.risk_of_ruin(e, deviation, plan.bankroll) for e in means))
                if deviation
                else None
            ),
            bankroll=plan.bankroll,
        )


def desirability_terms(gains: Floats, outcome: Outcome | None) -> Floats:
    """Put the gains that count, with what any forfeits cost, above the rounds as played."""
    return np.vstack([gains, _finished_rounds(outcome, len(gains))])


def _finished_rounds(outcome: Outcome | None, decks: int) -> Floats:
    """Return three rows: each deck's rounds, the sum of their gains, and that of their squares."""
    if not (outcome and outcome.money):
        return np.zeros((3, decks))
    return np.array([outcome.rounds(), outcome.money.gained, outcome.money.squares], float)
