"""How each player's difference from the baseline moved as decks were added."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from bj_bench.engine.arrays import Integers

from ..core.deck_sources import MAX_DECKS
from ..stats.sample import Sample
from .plan import Plan

_CHECKPOINTS = np.unique(np.geomspace(1, MAX_DECKS, 91).round().astype(np.intp))  # ten a decade


class Estimate(NamedTuple):
    decks: int
    difference: float
    error: float  # the standard error of the difference


class Convergence:
    def __init__(self, plan: Plan) -> None:
        self._baseline = plan.baseline
        rivals = [each.name for each in plan.entrants if each.name != plan.baseline]
        self._samples = {name: Sample(plan.ranked_scale) for name in rivals}
        self._passed: dict[str, list[Estimate]] = {name: [] for name in rivals}

    def add(self, scores: Mapping[str, Integers]) -> None:
        for name, sample in self._samples.items():
            differences = np.subtract(scores[name], scores[self._baseline], dtype=np.int64)
            cuts = _CHECKPOINTS - sample.size
            *parts, rest = np.split(differences, cuts[(cuts >= 0) & (cuts < len(differences))])
            for part in parts:
                sample.add(part)
                self._passed[name].append(_estimate(sample))
            sample.add(rest)

    def estimates(self) -> dict[str, list[Estimate]]:
        return {
            name: [*self._passed[name], _estimate(each)] for name, each in self._samples.items()
        }


def _estimate(sample: Sample) -> Estimate:
    return Estimate(sample.size, sample.mean, sample.error)
