"""One hand in each of many games."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Mask
from ..cards import RANKS, VALUES, add_card

Games = NDArray[np.intp]  # indexes of some of a table's games
Totals = NDArray[np.integer[Any]]
RankIndexes = NDArray[np.uint8]  # one card for each of some games

TOTALS = range(32)  # a hand of 21 that draws a ten has the highest

# A hand is held as its total, a bit if it is soft, and four bits of room for a card's rank. So
# adding a card is one addition and one look-up.
_ROOM, _SOFT, _TOTAL_SHIFT = 16, 0b10000, 5
_HANDS = [(total, soft) for total in TOTALS for soft in (False, True)]
_VALUES = [*VALUES.values(), *[0] * (_ROOM - len(RANKS))]
_AFTER = np.array(
    [
        total << _TOTAL_SHIFT | soft * _SOFT
        for hand in _HANDS
        for total, soft in (add_card(*hand, value) for value in _VALUES)
    ],
    np.uint16,
)


def those_where(games: Games, mask: Mask) -> Games:
    """Keep the games where `mask` is true, which is quickest if it is true for all."""
    return games if np.count_nonzero(mask) == len(games) else games.compress(mask)


def split(games: Games, mask: Mask) -> tuple[Games, Games]:
    """Split games into those where `mask` is true and the rest."""
    kept = those_where(games, mask)
    return kept, games[:0] if kept is games else games.compress(~mask)


def tabulate(question: Callable[[int, bool], bool]) -> Mask:
    """Answer a question about (total, soft) for every possible hand, for `Hands.look_up`."""
    return np.repeat([question(*hand) for hand in _HANDS], _ROOM)


class Hands:
    """The player's, or the croupier's, hands. `owner` marks their cards in the log."""

    def __init__(self, count: int, owner: int) -> None:
        self.owner = owner
        self._states = np.zeros(count, np.uint16)

    def discard(self, games: Games) -> None:
        self._states[games] = 0

    def add(self, games: Games, cards: RankIndexes) -> None:
        self._states[games] = _AFTER.take(self._states.take(games) + cards)

    def begin(self, games: Games, first: RankIndexes, second: RankIndexes | None = None) -> None:
        """Replace each hand with one card, or two."""
        states = _AFTER.take(first)
        self._states[games] = states if second is None else _AFTER.take(states + second)

    def total(self, games: Games) -> Totals:
        return self._states.take(games) >> _TOTAL_SHIFT

    def soft(self, games: Games) -> Mask:
        return (self._states.take(games) & _SOFT).astype(np.bool_)

    def look_up(self, games: Games, answers: Mask) -> Mask:
        return answers.take(self._states.take(games))
