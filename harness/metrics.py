"""What a game is scored on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.rules import CARDS_IN_A_DEAL

Counts = NDArray[np.intp]


@dataclass(frozen=True)
class Metric:
    name: str
    unit: str
    loss_costs: int

    def score(self, wins: Counts, losses: Counts) -> Counts:
        return wins - self.loss_costs * losses

    def worst(self, deck_sizes: Counts) -> Counts:
        """The score of a forfeited deck: as many losses as it could hold."""
        return -self.loss_costs * (deck_sizes // CARDS_IN_A_DEAL)

    def bounds(self, deck_size: int) -> tuple[int, int]:
        """The worst and the best that a deck of this size allows."""
        rounds = deck_size // CARDS_IN_A_DEAL
        return -self.loss_costs * rounds, rounds


METRICS = {
    "wins": Metric("wins", "wins per deck", loss_costs=0),
    "margin": Metric("margin", "margin per deck", loss_costs=1),
}
