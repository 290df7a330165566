"""How each player's difference from the baseline moved as decks were added."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..core.deck_sources import MAX_DECKS
from ..stats.sample import Sample
from .lead import Ranked, new_lead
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
        self._decks = 0
        self._leads = {name: new_lead(plan) for name in rivals}
        self._passed: dict[str, list[Estimate]] = {name: [] for name in rivals}

    def add(self, scores: Mapping[str, Ranked]) -> None:
        decks, cuts = scores[self._baseline].shape[-1], _CHECKPOINTS - self._decks
        cuts = cuts[(cuts >= 0) & (cuts < decks)]
        for name, lead in self._leads.items():
            sides = (np.split(scores[each], cuts, axis=-1) for each in (name, self._baseline))
            *parts, rest = zip(*sides, strict=True)
            for part in parts:
                lead.add(*part)
                self._passed[name].append(_estimate(lead.sample()))
            lead.add(*rest)
        self._decks += decks

    def estimates(self) -> dict[str, list[Estimate]]:
        return {
            name: [*self._passed[name], _estimate(each.sample())]
            for name, each in self._leads.items()
        }


def _estimate(sample: Sample) -> Estimate:
    return Estimate(sample.size, sample.mean, sample.error)
