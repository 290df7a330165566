"""Where the page's marks go. Places are percentages, so the plots fit any width."""

import math
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from ...core.standings import Standings
from ...stats.comparison import Comparison
from ...tournament.convergence import Estimate

_TWO_ERRORS = 2
_FAR = 6  # times the median distance from zero
_FEWEST_FOR_A_BAND = 3  # decks


class Axis(NamedTuple):
    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float]) -> "Axis":
        """One that holds these values and zero, with a margin."""
        values = [0.0, *values]
        margin = 0.08 * (max(values) - min(values)) or 0.1
        return cls(min(values) - margin, max(values) + margin)

    def place(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(100 * min(max(share, 0), 1), 2)

    def ticks(self) -> list[tuple[str, float]]:
        """Two to five round values, each with its place."""
        rough = (self.high - self.low) / 5
        decade = 10 ** math.floor(math.log10(rough))
        step = next(decade * each for each in (1, 2, 5, 10) if decade * each >= rough)
        numbers = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [(f"{n * step:+g}" if n else "0", self.place(n * step)) for n in numbers]


class Differences(NamedTuple):
    axis: Axis
    unbounded: bool


def differences(comparisons: list[Comparison], *, unbounded: bool) -> Differences:
    """A few players far behind are left off the scale, or the rest would be a row of dots."""
    pairs = [(each.difference,) if unbounded else (each.low, each.high) for each in comparisons]
    ends = [end for pair in pairs for end in pair]
    reach = _FAR * median(map(abs, ends)) if ends else 0
    return Differences(Axis.around(max(end, -reach) for end in ends), unbounded)


def matrix(standings: Standings, most: int) -> dict[str, list[Comparison | None]]:
    """A row for each of the best players: how it did against each of them."""
    names = [player.name for player in standings.ranked[:most]] if standings.ranked[1:] else []
    return {row: [standings.between(row, column) for column in names] for row in names}


class ConvergencePlot(NamedTuple):
    """A line and the band around it, as SVG points."""

    line: str
    band: str
    values: Axis
    decks: list[tuple[str, float]]  # ticks


def convergence(estimates: list[Estimate]) -> ConvergencePlot:
    """Decks run along a log scale. The wild first estimates may leave the plot."""
    last = estimates[-1].decks
    later = [each for each in estimates if each.decks**3 >= last]
    values = Axis.around(
        each.difference + side * _TWO_ERRORS * each.error for each in later for side in (-1, 1)
    )
    decks = Axis(0, math.log10(max(last, 2)))

    def points(shown: list[Estimate], errors: int) -> str:
        heights = (values.place(each.difference + errors * each.error) for each in shown)
        return " ".join(
            f"{decks.place(math.log10(each.decks)):g},{100 - height:.1f}"
            for each, height in zip(shown, heights, strict=True)
        )

    banded = [each for each in estimates if each.decks >= _FEWEST_FOR_A_BAND]
    band = f"{points(banded, _TWO_ERRORS)} {points(banded[::-1], -_TWO_ERRORS)}"
    powers = [power for power in range(len(str(last))) if decks.place(power) < 72]
    ticks = [(f"{10**power:,}", decks.place(power)) for power in powers[:: 1 + len(powers) // 5]]
    return ConvergencePlot(points(estimates, 0), band, values, [*ticks, (f"{last:,}", 100)])
