"""Luck where a round is one hand against another, so that all its stages can be listed."""

from abc import abstractmethod
from functools import cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ..decks.array import Decks
from ..rules import Rules
from .levels import Level
from .model import LuckModel
from .solve import StageValues, solve
from .stages import Stage, Stages
from .tracker import CardTracker, Luck

_GAMES_AT_ONCE = 4096  # so that the arrays stay in the processor's cache


class StagedLuck(LuckModel):
    """A subclass says how a round goes from card to card, and how to read its logs."""

    largest_pool: ClassVar[int]  # larger pools of unseen cards are valued as if of this size
    counts_later_rounds: ClassVar[bool]  # if false, a card is judged by its own round alone

    @abstractmethod
    def next_stage(self, stage: Stage, owner: int, value: int, rules: Rules) -> Stage:
        """Return the stage that follows when a card of this value goes to this owner."""

    @abstractmethod
    def follow(
        self, tracker: CardTracker, logs: NDArray[np.uint8], levels: list[Level], rules: Rules
    ) -> None:
        """Show the tracker every card of these games, whose decks are all of one size."""

    def values(self, rules: Rules, metric: str) -> StageValues:
        return _solved(self, rules, metric)

    def measure(self, logs: NDArray[np.uint8], decks: Decks, rules: Rules, metric: str) -> Luck:
        stages, levels = self.values(rules, metric)
        luck, sizes = np.zeros((2, len(decks))), decks.sizes()
        ranks = decks.rank_counts()
        for size in np.unique(sizes).tolist():
            alike = np.flatnonzero(sizes == size)
            for games in np.array_split(alike, -(-len(alike) // _GAMES_AT_ONCE)):
                tracker = CardTracker(ranks[games], stages)
                self.follow(tracker, logs[games], levels, rules)
                luck[:, games] = tracker.luck
        return Luck(*luck)


@cache
def _solved(model: StagedLuck, rules: Rules, metric: str) -> StageValues:
    stages = Stages(model.next_stage, rules)
    return solve(stages, metric, model.largest_pool, model.counts_later_rounds)
