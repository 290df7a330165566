"""What a game is scored on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.rules import CARDS_IN_A_DEAL, Rules
from bj_bench.harness.stats import TIE_MARGIN

Counts = NDArray[np.intp]


@dataclass(frozen=True)
class Metric:
    name: str
    loss_costs: int  # where a win brings one; for money, of each unit bet
    tie_margin: float = TIE_MARGIN  # by default

    @property
    def unit(self) -> str:
        return f"{self.name} per deck"

    def score(self, wins: Counts, losses: Counts) -> Counts:
        return wins - self.loss_costs * losses

    def worst(self, deck_sizes: Counts, rules: Rules) -> Counts:
        """The score of a forfeited deck: as many losses as it could hold, up to the pot."""
        losses = self.loss_costs * (deck_sizes // CARDS_IN_A_DEAL)
        return -np.minimum(losses * rules.max_bet, rules.pot) if rules.betting else -losses

    def bounds(self, deck_size: int, rules: Rules) -> tuple[int, int]:
        """The worst and the best that a deck of this size allows."""
        best = deck_size // CARDS_IN_A_DEAL * (rules.max_bet if rules.betting else 1)
        return int(self.worst(np.array(deck_size), rules)), best


WINS, MARGIN, MONEY = Metric("wins", 0), Metric("margin", 1), Metric("money", 1, tie_margin=0.25)
METRICS = {metric.name: metric for metric in (WINS, MARGIN, MONEY)}


def default_metric(rules: Rules) -> Metric:
    return MONEY if rules.betting else WINS
