"""Dealing a round from a reshuffled shoe, without shuffling the cards that it never reaches.

Each round has a secret 64-bit seed of its own, from SHAKE-128. SplitMix64 turns that into places
in the shoe, and a place that the round has used is passed over. A round shows too few cards to give
its seed away, and a seed says nothing of the next.
"""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

STEP = 0x9E3779B97F4A7C15  # added to the seed before each place is drawn
_64_BITS = 2**64 - 1


def round_seeds(key: bytes, deck: int, rounds: int) -> NDArray[np.uint64]:
    """Return a secret seed for each round of one deck of a run."""
    return np.frombuffer(hashlib.shake_128(b"%b:%d:rounds" % (key, deck)).digest(8 * rounds), "<u8")


def place_of(state: Any, size: Any) -> Any:
    """Mix a SplitMix64 state into a number below `size`. Both may be ints or uint64 arrays."""
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    state = (state ^ state >> 27) * 0x94D049BB133111EB & _64_BITS
    return (state >> 16) * size >> 48


class RandomPlaces(Iterator[int]):
    """Every place in a shoe, in the order in which one round would deal them.

    A generator would be shorter, but a game that held one could not be copied or pickled.
    """

    def __init__(self, seed: int, size: int) -> None:
        self._state, self._size = seed, size
        self._used: set[int] = set()

    def __next__(self) -> int:
        while len(self._used) < self._size:
            self._state = self._state + STEP & _64_BITS
            place: int = place_of(self._state, self._size)
            if place not in self._used:
                self._used.add(place)
                return place
        raise StopIteration
