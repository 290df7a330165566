"""The rows of `decks.csv`: one for each deck and player."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.arrays import Integers
from bj_bench.engine.payouts import as_money

from ..core.files import text_cell
from ..core.metrics import ADJUSTED_SCALE
from ..tournament.scorekeeper import BatchScores

HEADER = "deck,player,rounds,wins,played,adjusted,fault\n"

_ROWS_AT_ONCE = 2**19

Texts = NDArray[np.object_]

# The last digits of a number below a thousand, and then of a larger one.
_UNITS = np.array([f"{number:0{width}}" for width in (1, 3) for number in range(1000)], object)


def rows(first_deck: int, scores: dict[str, BatchScores], scale: int) -> Iterator[str]:
    """Yield a batch's rows in deck order, in bounded pieces. `played` is divided by `scale`."""
    count, step = len(next(iter(scores.values())).played), max(1, _ROWS_AT_ONCE // len(scores))
    for start in range(0, count, step):
        yield _rows(first_deck, scores, scale, slice(start, min(start + step, count)))


def _rows(first_deck: int, scores: dict[str, BatchScores], scale: int, part: slice) -> str:
    """Few of the rows' pieces differ, so each is formatted only once."""
    thousands, units = np.divmod(first_deck + np.arange(part.start, part.stop), 1000)
    pieces = np.empty((len(units), len(scores), 4), object)
    pieces[:, :, 0] = _formatted(lambda number: str(number or ""), thousands)[:, np.newaxis]
    pieces[:, :, 1] = _UNITS.take(units + 1000 * (thousands > 0))[:, np.newaxis]
    for column, (name, player) in enumerate(scores.items()):
        middle = partial(_middle, text_cell(name), scale)
        counts = player.rounds[part], player.wins[part], player.played[part]
        pieces[:, column, 2] = _formatted(middle, *counts)
        pieces[:, column, 3] = _endings(player, part)
    return "".join(pieces.ravel().tolist())


def _middle(name: str, scale: int, rounds: int, wins: int, played: int) -> str:
    return f",{name},{rounds},{wins},{as_money(played, scale)},"


def _endings(scores: BatchScores, part: slice) -> Texts:
    """Format each row's last two cells, `adjusted` and `fault`."""
    if scores.adjusted is None:
        endings = np.array([",\n"], object).repeat(part.stop - part.start)
    else:
        endings = _formatted(_adjusted_ending, scores.adjusted[part])
    faults = {row: kind for row, kind in scores.faults.items() if part.start <= row < part.stop}
    for row, kind in faults.items():
        endings[row - part.start] = f"{endings[row - part.start][:-1]}{kind}\n"
    out = slice(max(scores.disqualified_from - part.start, 0), None)
    endings[out] = [f"{ending[:-1]}{scores.why_out}\n" for ending in endings[out]]
    return endings


@lru_cache(maxsize=2**15)
def _adjusted_ending(value: int) -> str:
    return f"{value / ADJUSTED_SCALE:.3f},\n"


def _formatted(formatter: Callable[..., str], *columns: Integers) -> Texts:
    shifted = [column.astype(np.intp) - int(column.min()) for column in columns]
    codes = np.ravel_multi_index(shifted, [int(column.max()) + 1 for column in shifted])
    narrow = codes.astype(np.min_scalar_type(codes.max()))  # which NumPy can sort by radix
    _, examples, kinds = np.unique(narrow, return_index=True, return_inverse=True)
    values = zip(*(column[examples].tolist() for column in columns), strict=True)
    return np.array([formatter(*each) for each in values], object).take(kinds)
