"""A chart in the letters that books use."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from bj_bench.engine import Action

from ..entrants.chart_cells import ACE, ChartCells, card_name
from .games.charts import LETTERS

LetteredChart = Mapping[str, Mapping[str, str]]  # by hand, such as "soft 18", and by up card

UP_CARDS = [card_name(value) for value in range(2, ACE + 1)]

_KINDS = "hard", "soft", "pair"


def in_letters(cells: ChartCells) -> LetteredChart:
    chart: dict[str, dict[str, str]] = {}
    for kind, number, up in sorted(cells, key=lambda key: (_KINDS.index(key[0]), key)):
        hand = f"{kind} {card_name(number) if kind == 'pair' else number}"
        letters = "".join(LETTERS[Action(action)] for action in cells[kind, number, up])
        chart.setdefault(hand, {})[card_name(up)] = letters.capitalize()
    return chart


def chart_rows(chart: LetteredChart) -> Iterator[tuple[str, list[str]]]:
    """Yield each row's name and cells. Neighbouring totals that are played alike share a row."""

    def likeness(hand: str) -> tuple[str, list[str]]:
        return hand if hand.startswith("pair") else hand.split()[0], [*chart[hand].values()]

    for (_, cells), hands in groupby(chart, likeness):
        first, *others = hands
        yield f"{first}-{others[-1].split()[1]}" if others else first, cells


def chart_csv(chart: LetteredChart) -> str:
    rows = [("hand", UP_CARDS), *chart_rows(chart)]
    return "".join(",".join([name, *cells]) + "\n" for name, cells in rows)
