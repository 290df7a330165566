"""A small network that nearly always makes the solver's move, for one pack and default settings.

It sees the unseen cards. It has an output for each hand and up card, which is positive for a hit.

Its inputs and weights are whole numbers, so small that no sum can reach 2**53. Floating point then
makes no rounding error, in whatever order it adds, and so every machine makes the same moves.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("network.bin")

HANDS = [(total, False) for total in range(4, 21)] + [(total, True) for total in range(12, 21)]
PACK = np.array([4] * 9 + [16])  # aces, twos and so on up to the ten-valued cards
MOST_UNSEEN = 49
UNIT = 32  # inputs are whole numbers of this fraction
MOST_WEIGHT = 255  # and `UNIT` times as much in `by_size`

_VALUES = np.arange(len(PACK))
_WIDTH = 128

Numbers = NDArray[Any]


class Weights(NamedTuple):
    """The layers have no biases but `by_size`, so scaling a layer changes no move."""

    first: Numbers
    by_size: Numbers  # added to the first layer: a row for each number of unseen cards
    second: Numbers
    outputs: Numbers  # a row for each hand and up card


SHAPES = (
    (2 * len(PACK), _WIDTH),
    (MOST_UNSEEN + 1, _WIDTH),
    (_WIDTH, _WIDTH),
    (len(HANDS) * len(PACK), _WIDTH),
)


def hits(weights: Weights, unseen: Numbers, total: Any, soft: Any, up_value: Any) -> Numbers:
    """Decide whether to hit in each of many positions. `unseen` has a column for each rank."""
    counts = np.add.reduceat(unseen, _VALUES, axis=1)
    sizes = counts.sum(axis=1)
    outputs = weights.outputs[_output_rows()[total, soft * 1, up_value]]
    gains: Numbers = np.einsum("pu,pu->p", _hidden(weights, inputs(counts, sizes), sizes), outputs)
    return gains > 0


def hits_once(weights: Weights, unseen: list[int], total: int, soft: bool, up_value: int) -> bool:
    """Decide whether to hit in one position, with fewer of NumPy's costly calls than `hits`."""
    counts, size = [*unseen[:9], sum(unseen[9:])], sum(unseen)
    seen = [
        each for row, count in zip(_input_lists(size), counts, strict=True) for each in row[count]
    ]
    output = weights.outputs[_output_rows()[total, int(soft), up_value]]
    return bool(_hidden(weights, np.array(seen), size).dot(output) > 0)


def inputs(counts: Numbers, sizes: Numbers) -> Numbers:
    """Measure in two ways how far each of ten counts is from the usual for this many cards."""
    table: Numbers = _input_table()[sizes[:, np.newaxis], _VALUES, counts]
    return table.reshape(len(counts), -1)


def _hidden(weights: Weights, seen: Numbers, sizes: Numbers | int) -> Numbers:
    first = seen.dot(weights.first)
    first += weights.by_size[sizes]
    second: Numbers = np.maximum(first, 0.0, out=first).dot(weights.second)
    np.maximum(second, 0.0, out=second)
    return second


@cache
def _input_lists(size: int) -> Any:
    return _input_table()[size].tolist()


@cache
def _input_table() -> Numbers:
    """Tabulate the inputs by size, value and count, with operations that round alike anywhere."""
    size, value, count = np.indices((MOST_UNSEEN + 1, len(PACK), PACK.max() + 1))
    size, whole, cards = np.maximum(size, 1), PACK[value], PACK.sum()
    excess = count * cards - size * whole
    z_score = excess / np.sqrt(size * (cards - size) * whole * (cards - whole) / (cards - 1))
    share = excess / (size * 8)
    table: Numbers = np.rint(UNIT * np.stack([z_score, share], axis=-1))
    return table


@cache
def _output_rows() -> Numbers:
    """Tabulate the output's row by total, softness and up card's value, where an ace is 11."""
    rows = np.zeros((21, 2, 12), np.intp)
    for index, (total, soft) in enumerate(HANDS):
        rows[total, int(soft), [11, *range(2, 11)]] = index * len(PACK) + _VALUES
    return rows


@cache
def read(path: Path = FILE) -> Weights:
    ends = np.cumsum([rows * columns for rows, columns in SHAPES])
    layers = np.split(np.fromfile(path, "<i2").astype(float), ends[:-1])
    return Weights(*(layer.reshape(shape) for layer, shape in zip(layers, SHAPES, strict=True)))


def write(weights: Weights, path: Path) -> None:
    path.write_bytes(b"".join(layer.astype("<i2").tobytes() for layer in weights))
