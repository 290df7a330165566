"""How many cards of each rank are yet to be shown, in each of many games."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import whole_rows
from ..cards import RANKS
from ..decks.array import Decks
from ..turn import UNSEEN_WIDTH
from .hands import Games, RankIndexes

_MOST_PENDING = 64


class UnseenCards:
    """Cards that are shown are subtracted only when the counts are read, since that is quicker."""

    def __init__(self, decks: Decks) -> None:
        contents = decks.rank_counts()
        narrowest = np.min_scalar_type(contents.max(initial=0))
        self._whole = np.zeros((len(contents), UNSEEN_WIDTH), narrowest)
        self._whole[:, : len(RANKS)] = contents
        self._counts = self._whole.copy()
        self._pending: list[tuple[Games, RankIndexes]] = []

    def counts(self) -> NDArray[np.unsignedinteger[Any]]:
        """Return a row for each game, laid out like those of `Turn.unseen`."""
        if self._pending:
            places, cards = map(np.concatenate, zip(*self._pending, strict=True))
            places *= UNSEEN_WIDTH
            places += cards
            np.subtract.at(self._counts.ravel(), places, self._counts.dtype.type(1))
            self._pending = []
        return self._counts

    def show(self, games: Games, cards: RankIndexes) -> None:
        """Count one card in each game as seen. Neither array may be changed afterwards."""
        self._pending.append((games, cards))
        if len(self._pending) == _MOST_PENDING:
            self.counts()

    def gather(self, games: Games) -> None:
        """Count each whole deck as unseen again."""
        whole_rows(self.counts())[games] = whole_rows(self._whole).take(games)
