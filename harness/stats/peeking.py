"""Whether a player's luck is beyond chance.

For any x, exp(x - x**2 / 6) <= 1 + x + x**2 / 3. So if each card's luck d averages zero, and a
game's spread is the sum of (d**2 + 2 * variance of d) / 3, then exp(k * luck - k**2 * spread / 2)
is a supermartingale for every k. So is its average over a normal prior on k, which is the evidence
here. By Ville's inequality, an honest player's evidence ever reaches 1 / alpha with a chance of
alpha at most, whatever its strategy and however long the run.
"""

import math

import numpy as np

from bj_bench.engine.arrays import Floats

FALSE_ALARMS = 1e-4
_PRIOR_SPREAD = 2  # about one deck's, so that gross luck shows soonest


class PeekingTest:
    """The test is two-sided, since a cheat could seek bad luck to raise its adjusted score."""

    def __init__(self, false_alarms: float = FALSE_ALARMS) -> None:
        self._line = -math.log(false_alarms)
        self.beyond_chance = False
        self._luck, self._spread = 0.0, float(_PRIOR_SPREAD)

    def add(self, luck: Floats, spread: Floats) -> None:
        """Add the next games, and test the evidence after each game."""
        if not len(luck):
            return
        luck, spread = self._luck + luck.cumsum(), self._spread + spread.cumsum()
        log_evidence = (luck**2 / spread - np.log(spread / _PRIOR_SPREAD)) / 2
        self.beyond_chance |= bool(log_evidence.max() >= self._line)
        self._luck, self._spread = luck[-1], spread[-1]
