"""The rows of `decks.csv`: one for each deck and player."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.arrays import Counts

from ..core.files import text_cell
from ..core.metrics import ADJUSTED_SCALE
from ..tournament.scorekeeper import BatchScores

HEADER = "deck,player,rounds,wins,played,adjusted,fault\n"

Texts = NDArray[np.object_]

# The last digits of a number below a thousand, and then of a larger one.
_UNITS = np.array([f"{number:0{width}}" for width in (1, 3) for number in range(1000)], object)


def rows(first_deck: int, scores: dict[str, BatchScores]) -> str:
    """A batch's rows, deck by deck. Few of their pieces differ, so each is formatted only once."""
    count = len(next(iter(scores.values())).played)
    thousands, units = np.divmod(np.arange(first_deck, first_deck + count), 1000)
    pieces = np.empty((count, len(scores), 4), object)
    pieces[:, :, 0] = _formatted(lambda number: str(number or ""), thousands)[:, np.newaxis]
    pieces[:, :, 1] = _UNITS.take(units + 1000 * (thousands > 0))[:, np.newaxis]
    for column, (name, player) in enumerate(scores.items()):
        middle = partial(",{},{},{},{},".format, text_cell(name))
        pieces[:, column, 2] = _formatted(middle, player.rounds, player.wins, player.played)
        pieces[:, column, 3] = _endings(player)
    return "".join(pieces.ravel().tolist())


def _endings(scores: BatchScores) -> Texts:
    """Each row's `adjusted` and `fault`."""
    if scores.adjusted is None:
        endings = np.array([",\n"], object).repeat(len(scores.played))
    else:
        endings = _formatted(lambda value: f"{value / ADJUSTED_SCALE:.3f},\n", scores.adjusted)
    for row, fault in scores.forfeits.items():
        endings[row] = f"{endings[row][:-1]}{fault}\n"
    return endings


def _formatted(formatter: Callable[..., str], *columns: Counts) -> Texts:
    shifted = [column - column.min() for column in columns]
    codes = np.ravel_multi_index(shifted, [int(column.max()) + 1 for column in shifted])
    narrow = codes.astype(np.min_scalar_type(codes.max()))  # which NumPy can sort by radix
    _, examples, kinds = np.unique(narrow, return_index=True, return_inverse=True)
    values = zip(*(column[examples].tolist() for column in columns), strict=True)
    return np.array([formatter(*each) for each in values], object).take(kinds)
