"""Generated decks. Deck k depends on the seed, the number of packs and k alone.

The random numbers come from SHAKE-128, not from NumPy: a player sees thousands of decks and must
not be able to predict the next, and a seed must give the same decks under every library version.
"""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..cards import MAX_DECK_SIZE, PACK_SIZE, RANKS
from .array import Decks
from .seeds import deck_key, reshuffle_key

MAX_PACKS = MAX_DECK_SIZE // PACK_SIZE
_DECKS_IN_A_BLOCK = 64
_DECKS_AT_ONCE = 63 * 64  # to fit the processor's cache, which a power of two would thrash


@dataclass(frozen=True)
class Shuffle:
    """Decks that are not shuffled yet, so that the worker that plays them can do the work."""

    key: bytes
    reshuffle_key: bytes
    indexes: range
    packs: int

    @classmethod
    def of(cls, seed: str, indexes: range, packs: int) -> Self:
        return cls(deck_key(seed), reshuffle_key(seed), indexes, packs)

    def __len__(self) -> int:
        return len(self.indexes)

    def sizes(self) -> NDArray[np.intp]:
        return np.full(len(self), self.packs * PACK_SIZE)

    def ready(self) -> Decks:
        return _shuffle(self)


def shuffled_decks(seed: str, indexes: range, packs: int = 1) -> Decks:
    """Shuffle the decks at these indexes of the seed's endless sequence, counting from 0."""
    return Shuffle.of(seed, indexes, packs).ready()


@lru_cache(maxsize=1)  # the next player is likely to want the same decks
def _shuffle(shuffle: Shuffle) -> Decks:
    size, indexes = shuffle.packs * PACK_SIZE, shuffle.indexes
    cards = np.empty((len(indexes), size), np.uint8)
    for start in range(0, len(indexes), _DECKS_AT_ONCE):
        part = slice(start, start + _DECKS_AT_ONCE)
        cards[part] = _fisher_yates(_random_words(shuffle.key, indexes[part], size).T.copy()).T
    cards.flags.writeable = False
    return Decks(cards, shuffle.reshuffle_key, indexes.start, shuffle.packs)


def _fisher_yates(words: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """Shuffle one deck in each column. The modulo bias is below the deck's size over 2**32."""
    size, count = words.shape
    cards = np.repeat((np.arange(size) % len(RANKS)).astype(np.uint8), count)
    by_place, decks = cards.reshape(size, count), np.arange(count, dtype=np.uint32)
    for last in range(size - 1, 0, -1):
        remainders = words[last] - words[last] // (last + 1) * (last + 1)  # quicker than %
        chosen = (remainders * count + decks).astype(np.intp)
        cards[chosen], by_place[last] = by_place[last].copy(), cards.take(chosen)
    return by_place


def reshuffles(key: bytes, deck: int, size: int, times: int) -> NDArray[np.intp]:
    """Return `times` random orders of `size` cards, for one deck of a run."""
    stream = hashlib.shake_128(b"%b:%d" % (key, deck)).digest(times * size * 8)
    return np.frombuffer(stream, "<u8").reshape(times, size).argsort(axis=1)


def _random_words(key: bytes, indexes: range, size: int) -> NDArray[np.uint32]:
    """Draw a random 32-bit number for each card of each deck."""
    first_block, skipped = divmod(indexes.start, _DECKS_IN_A_BLOCK)
    last_block = (indexes.stop - 1) // _DECKS_IN_A_BLOCK
    stream = b"".join(
        hashlib.shake_128(b"%b:%d:%d" % (key, size, block)).digest(_DECKS_IN_A_BLOCK * size * 4)
        for block in range(first_block, last_block + 1)
    )
    return np.frombuffer(stream, "<u4").reshape(-1, size)[skipped : skipped + len(indexes)]
