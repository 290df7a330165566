"""The moves of a batch, packed small, and playing its games again from them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import Rules
from bj_bench.engine.hands import Games
from bj_bench.engine.table import Moves, Table
from bj_bench.engine.turn import BLANK, HIT, STAND

# A row for each game, with its moves in turn. Under the workshop rules each is a bit, 1 for a hit;
# under the betting rules, a little-endian 32-bit number.
Record = NDArray[np.uint8]


def move_type(rules: Rules) -> str:
    return "<i4" if rules.betting else "u1"


def pack(turns: list[Moves], games: int, rules: Rules) -> Record:
    """`turns` has every game's first move, then every game's second, and so on."""
    if rules.betting:
        return np.array(turns, move_type(rules)).reshape(len(turns), games).T.copy().view(np.uint8)
    packed = np.zeros((-(-len(turns) // 8), games), np.uint8)
    for turn, moves in enumerate(turns):  # `np.packbits` is ten times slower along this axis
        packed[turn // 8] += (moves == HIT) * np.uint8(0x80 >> turn % 8)
    return packed.T


def play_again(table: Table, record: Record) -> Iterator[tuple[Games, Moves]]:
    """Yield the waiting games with their moves, then make those. Past a fault they mean nothing."""
    turns: Moves
    if table.rules.betting:
        turns = record.copy().view(move_type(table.rules)).T
    else:
        turns = np.where(np.unpackbits(record, axis=1), HIT, STAND).T
    waiting = table.begin(np.arange(len(table.over)))
    for moves in turns:
        if not (waiting := waiting[moves[waiting] != BLANK]).size:
            return
        yield waiting, moves[waiting]
        waiting = table.act(waiting, moves[waiting])
