"""Where a run's decks come from: files, or a seed."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

import numpy as np

from bj_bench.engine import RANKS, InputError
from bj_bench.engine.arrays import Mask
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.files import FileDeck, format_deck, irregularity, load_decks
from bj_bench.engine.decks.seeds import is_guessable, secret_seed
from bj_bench.engine.decks.shuffle import MAX_PACKS, Shuffle
from bj_bench.engine.errors import quoted

from .arguments import check_range

MAX_DECKS = 10**9
_MOST_WARNINGS = 10


class GeneratedDecks:
    def __init__(self, count: int, packs: int, seed: str) -> None:
        check_range("the number of decks", count, MAX_DECKS)
        check_range("the number of packs", packs, MAX_PACKS)
        self.paths: list[Path] = []
        self.warnings: list[str] = []
        self.longest = packs * PACK_SIZE
        self._count, self._packs, self.seed = count, packs, seed

    def __len__(self) -> int:
        return self._count

    def take(self, indexes: range) -> Decks:
        return self.for_a_job(indexes, self.seed).ready()

    def for_a_job(self, indexes: range, seed: str) -> Shuffle:
        return Shuffle.of(self.seed, indexes, self._packs)

    def are_new(self, indexes: range) -> Mask:
        return np.ones(len(indexes), np.bool_)

    def origin(self) -> dict[str, object]:
        """Return what is needed, beside the seed, to get these decks again."""
        return {"packs": self._packs}


class DeckFiles:
    def __init__(self, paths: list[Path], decks: list[FileDeck] | None = None) -> None:
        self.paths = paths
        self._decks = decks or [deck for path in paths for deck in load_decks(path)]
        self.longest = max(len(deck.cards) for deck in self._decks)
        self._firsts = {deck.cards: at for at, deck in reversed([*enumerate(self._decks)])}
        self.warnings = list(self._oddities())
        if others := self.warnings[_MOST_WARNINGS:]:
            self.warnings[_MOST_WARNINGS:] = [f"and {len(others):,} more such warnings"]

    @classmethod
    def of(cls, named: dict[str, list[str]]) -> Self:
        """Make a source from named lists of ranks, which are in no file."""
        return cls([], [FileDeck(name, bytes(map(RANKS.index, named[name]))) for name in named])

    def __len__(self) -> int:
        return len(self._decks)

    def take(self, indexes: range) -> Decks:
        return Decks.from_rows([self._decks[index].cards for index in indexes])

    def for_a_job(self, indexes: range, seed: str) -> Decks:
        return self.take(indexes).of_run(seed, indexes.start)

    def are_new(self, indexes: range) -> Mask:
        """Mark the decks that do not repeat an earlier deck."""
        return np.array([self._firsts[self._decks[index].cards] == index for index in indexes])

    def _oddities(self) -> Iterator[str]:
        for deck in self._decks:
            if problem := irregularity(deck.cards):
                yield f"{deck.source}: {problem}"
            if (first := self._decks[self._firsts[deck.cards]]) is not deck:
                yield f"{deck.source}: the same deck as {first.source}, so only that one is scored"

    def origin(self) -> dict[str, object]:
        """Return where each deck came from, and the hash of its cards."""
        return {
            "files": [
                {"source": deck.source, "sha256": deck_hash(RANKS[card] for card in deck.cards)}
                for deck in self._decks
            ]
        }


DeckSource = GeneratedDecks | DeckFiles


def packs_like(decks: DeckSource) -> int:
    """Count the packs that a generated deck needs to be about as long as the longest of these."""
    return min(max(1, decks.longest // PACK_SIZE), MAX_PACKS)


def fresh_decks(like: DeckSource, count: int, seed: str) -> GeneratedDecks:
    """Make the decks of `confirm`. They have their own seed, as the run's may have made `like`."""
    return GeneratedDecks(count, packs_like(like), f"{seed}-confirm")


def choose_seed(given: str | int | None) -> str:
    """Return the seed as text, so that 7 and "7" are one seed. Given None, draw a secret seed."""
    if given == "":
        raise InputError("the seed is empty; leave it out to draw a secret one")
    return secret_seed() if given is None else str(given)


def seed_warnings(seed: str) -> list[str]:
    warning = (
        f"the seed {quoted(seed)} is short enough for a player to guess, and so to learn the "
        "decks. That is fine for practice, but give no seed for a contest"
    )
    return [warning] if is_guessable(seed) else []


def deck_hash(ranks: Iterable[str]) -> str:
    return hashlib.sha256(format_deck(ranks).encode()).hexdigest()
