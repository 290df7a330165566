"""What the solver is asked, and what it answers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.arrays import Mask

Singles = NDArray[np.float32]


class Strategy(NamedTuple):
    """How the solver is to play. The default is perfect play."""

    chart: Mask | None = None  # whether to hit, for each of `HANDS` and each up card
    this_round_only: bool = False  # make each round as likely won as it can be


class Solution(NamedTuple):
    wins: float  # the wins to expect from the whole deck, shuffled
    gains: Singles  # what a hit gains over standing, by set asked about, hand and up card
