"""The rows of `decks.csv`: one for each deck and player."""

from itertools import chain

import numpy as np

from bj_bench.engine.text import printable
from bj_bench.harness.luck import ADJUSTED_SCALE
from bj_bench.harness.standing import Scores

HEADER = "deck,player,rounds,wins,played,adjusted,fault\n"


def rows(first_deck: int, scores: dict[str, Scores]) -> str:
    """A batch's rows, deck by deck."""
    count = len(next(iter(scores.values())).played)
    numbers = list(map(str, range(first_deck, first_deck + count)))
    columns = chain.from_iterable(
        (numbers, _middles(name, player), _endings(player)) for name, player in scores.items()
    )
    return "".join(chain.from_iterable(zip(*columns, strict=True)))


def _middles(name: str, scores: Scores) -> list[str]:
    """Each row from `player` to `played`. Few of them differ, so each is formatted only once."""
    cell, figures = text_cell(name), (scores.rounds, scores.wins, scores.played)
    shifted = [column - column.min() for column in figures]
    codes = np.ravel_multi_index(shifted, [int(column.max()) + 1 for column in shifted])
    _, examples, kinds = np.unique(codes, return_index=True, return_inverse=True)
    texts = [f",{cell},{','.join(str(column[row]) for column in figures)}," for row in examples]
    middles: list[str] = np.array(texts, dtype=object)[kinds].tolist()
    return middles


def _endings(scores: Scores) -> list[str]:
    """Each row's `adjusted` and `fault`."""
    if scores.adjusted is None:
        endings = [",\n"] * len(scores.played)
    else:
        values, kinds = np.unique(scores.adjusted, return_inverse=True)
        texts = [f"{value / ADJUSTED_SCALE:.3f},\n" for value in values.tolist()]
        endings = np.array(texts, dtype=object)[kinds].tolist()
    for row, fault in scores.forfeits.items():
        endings[row] = f"{endings[row][:-1]}{fault}\n"
    return endings


def text_cell(text: str) -> str:
    """A cell that a spreadsheet shows as text, and does not run as a formula."""
    text = printable(text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = "'" + text
    # A semicolon separates cells too, in a spreadsheet set to many languages.
    if any(mark in text for mark in ',;"'):
        return '"' + text.replace('"', '""') + '"'
    return text
