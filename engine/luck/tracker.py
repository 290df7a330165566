"""Following many games card by card, and adding up the luck of each card."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import events
from ..arrays import Counts, Floats, row_sums
from ..cards import NO_CARD, PACK_SIZE
from .levels import KINDS, ONE_CARD, Level, Values
from .stages import START, Stages

EXACT_IN_32_BITS = 8 * PACK_SIZE  # in a larger pool, the cards' values could add up to 256
_EVENTS = np.arange(256)
_IS_CARD = (_EVENTS >= events.TO_PLAYER) & (_EVENTS < events.PLAYER_WINS)
_KIND = np.minimum(_EVENTS & 0x0F, KINDS - 1)
_OWNER = (_EVENTS >= events.TO_CROUPIER).astype(np.intp)


class Luck(NamedTuple):
    """The luck of some games, as arrays with an entry for each game."""

    total: Floats
    spread: Floats  # how far chance could move that total, as a variance; see `stats.peeking`


class CardTracker:
    """Follows games card by card, as a person at each table could."""

    def __init__(self, ranks: NDArray[np.uint16], stages: Stages) -> None:
        """`ranks` has each deck's count of each rank."""
        pools = ranks @ ONE_CARD[_KIND[:NO_CARD]]
        self.pools: Values = (
            pools if pools.sum(axis=1).max() <= EXACT_IN_32_BITS else pools.astype(float)
        )
        self.luck = Luck(*np.zeros((2, len(ranks))))
        self._following = stages.following
        self._stages = np.full(len(ranks), START)
        self._row_starts = np.arange(len(ranks)) * KINDS

    def see(
        self,
        shown: Counts,
        level: Level,
        level_size: int,
        unseen: Floats | int,
        stakes: Floats | int,
    ) -> None:
        """Add the luck of one event in each game, before which `unseen` cards were unseen.

        `level` values pools of `level_size` cards. A pool of another size is scaled to that size.
        """
        kinds, is_card = _KIND.take(shown), _IS_CARD.take(shown)
        steps = _OWNER.take(shown) * self._following.shape[1] + self._stages
        values = level.after_each_card(steps, self.pools)
        values -= values.take(came := self._row_starts + kinds)[:, np.newaxis]

        weighted, worth = values * self.pools, stakes * (level_size / unseen)
        scale = is_card * worth / unseen
        luck = -row_sums(weighted.astype(float)) * scale
        variance = row_sums(weighted * values) * scale * worth - luck**2
        self.luck.total[:] += luck
        self.luck.spread[:] += (luck**2 + 2 * variance) / 3

        np.copyto(self._stages, self._following.take(steps * KINDS + kinds), where=is_card)
        self.pools.ravel()[came] -= is_card
