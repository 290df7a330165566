"""The ways to store a batch's moves. Runs hold these forms, so none may change."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..actions import HIT, STAND
from .table import Moves

MoveRecord = NDArray[np.uint8]  # a row for each game, with its moves in turn


class MoveCodec(Protocol):
    dtype: str  # the NumPy type that can hold any move

    def pack(self, turns: list[Moves], games: int) -> MoveRecord:
        """Encode `turns`, which has every game's first move, then every game's second, etc."""

    def unpack(self, record: MoveRecord) -> Moves:
        """Decode a record into moves, with a row for each turn."""


class BitCodec:
    """One bit for each move: 1 to hit, and 0 to stand."""

    dtype = "u1"

    def pack(self, turns: list[Moves], games: int) -> MoveRecord:
        packed = np.zeros((-(-len(turns) // 8), games), np.uint8)
        for turn, moves in enumerate(turns):  # `np.packbits` is ten times slower along this axis
            packed[turn // 8] += (moves == HIT) * np.uint8(0x80 >> turn % 8)
        return packed.T

    def unpack(self, record: MoveRecord) -> Moves:
        return np.where(np.unpackbits(record, axis=1), HIT, STAND).T


class WordCodec:
    """A little-endian 32-bit number for each move, which holds any action or bet."""

    dtype = "<i4"

    def pack(self, turns: list[Moves], games: int) -> MoveRecord:
        return np.array(turns, self.dtype).reshape(len(turns), games).T.copy().view(np.uint8)

    def unpack(self, record: MoveRecord) -> Moves:
        return record.copy().view(self.dtype).T


class NarrowCodec:
    """As few bytes for each move as the largest needs. Each row begins with that width."""

    dtype = "<i4"

    def pack(self, turns: list[Moves], games: int) -> MoveRecord:
        width = np.min_scalar_type(max((int(moves.max()) for moves in turns), default=0)).itemsize
        moves = np.array(turns, f"<u{width}").reshape(len(turns), games).T.copy()
        return np.hstack([np.full((games, 1), width, np.uint8), moves.view(np.uint8)])

    def unpack(self, record: MoveRecord) -> Moves:
        return record[:, 1:].copy().view(f"<u{record[0, 0]}").T.astype(self.dtype)
