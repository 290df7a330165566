"""Many decks as one array."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..cards import NO_CARD, RANKS, SUITS
from .seeds import reshuffle_key


@dataclass(frozen=True, eq=False)
class Decks:
    """A row of rank indexes for each deck, in the order written. `NO_CARD` pads short rows."""

    cards: NDArray[np.uint8]
    key: bytes = b""  # the secret that orders any reshuffle
    first: int = 0  # the first deck's index in its run
    packs: int | None = None  # in each deck, if all are known to be whole packs

    @classmethod
    def from_rows(cls, rows: Sequence[bytes]) -> Self:
        """Build decks from rows of rank indexes, which may differ in length."""
        width = max(map(len, rows))
        padded = b"".join(row.ljust(width, bytes([NO_CARD])) for row in rows)
        return cls(np.frombuffer(padded, np.uint8).reshape(len(rows), width))

    def __len__(self) -> int:
        return len(self.cards)

    def ready(self) -> Self:
        """Return these decks unchanged. `Shuffle` has this method too, so a job takes either."""
        return self

    def of_run(self, seed: str, first: int) -> Self:
        """Give these decks the reshuffle key of a run, and their place in that run."""
        return replace(self, key=reshuffle_key(seed), first=first)

    def part(self, start: int, stop: int) -> Self:
        return replace(self, cards=self.cards[start:stop], first=self.first + start)

    def from_the_top(self, top: str) -> Self:
        """Put each deck in the order in which it is dealt."""
        if top == "first":
            return self
        places = self.sizes()[:, np.newaxis] - 1 - np.arange(self.cards.shape[1])
        return replace(self, cards=np.take_along_axis(self.cards, places, axis=1))

    def sizes(self) -> NDArray[np.intp]:
        """Count the cards in each deck."""
        sizes = np.full(len(self), self.cards.shape[1])
        short = np.flatnonzero(self.cards[:, -1:] == NO_CARD)
        sizes[short] = np.count_nonzero(self.cards[short] != NO_CARD, axis=1)
        return sizes

    def contents(self) -> bytes:
        """Return `rank_counts` as the bytes that a `BatchInfo` takes."""
        return self.rank_counts().tobytes()

    def rank_counts(self) -> NDArray[np.uint16]:
        """Count the cards of each rank, with a row for each deck."""
        if self.packs:
            return np.full((len(self), NO_CARD), self.packs * SUITS, np.uint16)
        slots = NO_CARD + 1
        offsets = np.arange(len(self))[:, np.newaxis] * slots
        counts = np.bincount((self.cards + offsets).ravel(), minlength=len(self) * slots)
        return counts.reshape(-1, slots)[:, :NO_CARD].astype(np.uint16)

    def ranks(self, deck: int) -> list[str]:
        """Return one deck's cards as text."""
        return [RANKS[card] for card in self.cards[deck].tolist() if card != NO_CARD]
