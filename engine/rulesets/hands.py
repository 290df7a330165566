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

# A hand is held as its place in this list of (total, soft), so adding a card is one look-up.
_STATES = [(total, soft) for total in range(32) for soft in (False, True)]
_AFTER = np.array(
    [
        2 * new_total + new_soft
        for state in _STATES
        for new_total, new_soft in (add_card(*state, value) for value in VALUES.values())
    ],
    np.uint8,
)


def _after(states: NDArray[np.uint8], cards: RankIndexes) -> NDArray[np.uint8]:
    return _AFTER.take(states.astype(np.uint16) * len(RANKS) + cards)


def split(games: Games, mask: Mask) -> tuple[Games, Games]:
    """Split games into those where `mask` is true and the rest, more quickly than indexing."""
    if np.count_nonzero(mask) == len(games):
        return games, games[:0]
    return games.compress(mask), games.compress(~mask)


def tabulate(question: Callable[[int, bool], bool]) -> Mask:
    """Answer a question about (total, soft) for every possible hand, for `Hands.look_up`."""
    return np.array([question(total, soft) for total, soft in _STATES])


class Hands:
    """The player's, or the croupier's, hands. `owner` marks their cards in the log."""

    def __init__(self, count: int, owner: int) -> None:
        self.owner = owner
        self._states = np.zeros(count, np.uint8)

    def discard(self, games: Games) -> None:
        self._states[games] = 0

    def add(self, games: Games, cards: RankIndexes) -> None:
        self._states[games] = _after(self._states.take(games), cards)

    def begin(self, games: Games, first: RankIndexes, second: RankIndexes | None = None) -> None:
        """Replace each hand with one card, or two."""
        states = _AFTER.take(first)
        self._states[games] = states if second is None else _after(states, second)

    def total(self, games: Games) -> Totals:
        return self._states.take(games) >> 1

    def soft(self, games: Games) -> Mask:
        return (self._states.take(games) & 1).view(np.bool_)

    def look_up(self, games: Games, answers: Mask) -> Mask:
        return answers.take(self._states.take(games))
