"""One player's lead over another in the plan's metric, summed as decks are added."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.metrics import DESIRABILITY
from ..stats.desirability import DesirabilitySums
from ..stats.sample import Sample
from .plan import Plan

Ranked = NDArray[Any]  # a player's score on each deck; for desirability, its rows of terms


class _MeanLead:
    def __init__(self, scale: int) -> None:
        self._differences = Sample(scale)

    def add(self, player: Ranked, other: Ranked) -> None:
        self._differences.add(np.subtract(player, other, dtype=np.int64))

    def sample(self) -> Sample:
        return self._differences


def new_lead(plan: Plan) -> _MeanLead | DesirabilitySums:
    if plan.metric == DESIRABILITY:
        return DesirabilitySums(plan.game_limits(), players=2)
    return _MeanLead(plan.ranked_scale)
