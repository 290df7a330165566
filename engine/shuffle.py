"""Generated decks. Deck k depends on the seed, the number of packs and k alone.

The random numbers come from SHAKE-128, not from NumPy: a player sees thousands of decks and must
not be able to predict the next, and a seed must give the same decks under every library version.
"""

import hashlib

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.cards import MAX_DECK_SIZE, PACK_SIZE, RANKS
from bj_bench.engine.decks import Decks
from bj_bench.engine.seeds import deck_key

MAX_PACKS = MAX_DECK_SIZE // PACK_SIZE
_DECKS_IN_A_BLOCK = 64


def shuffled_decks(seed: str, indexes: range, packs: int = 1) -> Decks:
    """These decks of the seed's endless sequence, counting from 0."""
    size = packs * PACK_SIZE
    words = _random_words(deck_key(seed), indexes, size)
    in_order = (np.arange(size) % len(RANKS)).astype(np.uint8)
    cards = np.tile(in_order, (len(indexes), 1))

    # Fisher-Yates, on every deck at once. The remainder's bias is below size / 2**32.
    every_card, row_starts = cards.ravel(), np.arange(len(indexes)) * size
    for last in range(size - 1, 0, -1):
        chosen = row_starts + words[:, last] % (last + 1)
        every_card[chosen], cards[:, last] = cards[:, last].copy(), every_card[chosen]
    return Decks(cards).of_run(seed, indexes.start)


def reshuffles(key: bytes, deck: int, size: int, times: int) -> NDArray[np.intp]:
    """So many orders of `size` cards, for one deck of a run."""
    stream = hashlib.shake_128(b"%b:%d" % (key, deck)).digest(times * size * 8)
    return np.frombuffer(stream, "<u8").reshape(times, size).argsort(axis=1)


def _random_words(key: bytes, indexes: range, size: int) -> NDArray[np.uint32]:
    """A 32-bit number for each card of each deck."""
    first_block, skipped = divmod(indexes.start, _DECKS_IN_A_BLOCK)
    last_block = (indexes.stop - 1) // _DECKS_IN_A_BLOCK
    stream = b"".join(
        hashlib.shake_128(b"%b:%d:%d" % (key, size, block)).digest(_DECKS_IN_A_BLOCK * size * 4)
        for block in range(first_block, last_block + 1)
    )
    return np.frombuffer(stream, "<u4").reshape(-1, size)[skipped : skipped + len(indexes)]
