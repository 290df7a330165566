"""Cutting a run's decks into batches. The cuts never depend on the number of workers."""

from collections.abc import Iterator

from bj_bench.engine.cards import PACK_SIZE
from bj_bench.harness.deck_sources import DeckSource

# Each batch costs a submitted player a fresh process, so batches are large; but there are enough
# of them to share among workers, and few enough cards in each to keep memory flat.
_WANTED = 16
_FEWEST_DECKS = 128
_MOST_CARDS = 32_768 * PACK_SIZE


def batches(decks: DeckSource) -> Iterator[range]:
    count = len(decks)
    size = max(_FEWEST_DECKS, -(-count // _WANTED))
    size = min(size, _MOST_CARDS // max(decks.longest, PACK_SIZE))
    for start in range(0, count, size):
        yield range(start, min(start + size, count))
