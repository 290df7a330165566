"""How each of a table's games went, and its score under each metric."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Counts, Floats


class Money(NamedTuple):
    gained: NDArray[Any]  # whole numbers, unless the rules pay in halves
    staked: Counts  # the sum of the opening bets
    squares: Floats  # the sum of the squares of the rounds' gains


class Outcome(NamedTuple):
    """The results of a table's games, as arrays with an entry for each game."""

    wins: NDArray[np.uint16]
    losses: NDArray[np.uint16]
    voids: NDArray[np.uint16]  # rounds that nobody won
    money: Money | None = None

    def rounds(self) -> Counts:
        return self.wins.astype(np.intp) + self.losses + self.voids

    def score(self, metric: str) -> NDArray[Any]:
        if metric == "money":
            assert self.money is not None
            return self.money.gained.copy()
        wins = self.wins.astype(np.intp)
        return wins - self.losses if metric == "margin" else wins
