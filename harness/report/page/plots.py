"""Where the page's marks go. Places are percentages, so the plots fit any width."""

import math
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from statistics import median
from typing import NamedTuple

from ...core.season import PlayerRecord, RunRecord, Season
from ...core.standings import Standings
from ...stats.comparison import Comparison
from ...tournament.convergence import Estimate

_FAR = 6  # times the median distance from zero
_FEWEST_FOR_A_BAND = 3  # decks
_MOST_PLACES = 10
_MOST_DATES = 4

Ticks = list[tuple[str, float]]  # each label, with its place


class Axis(NamedTuple):
    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float]) -> "Axis":
        """Make an axis that holds these values, with a margin."""
        values = list(values)
        margin = 0.08 * (max(values) - min(values)) or 0.1
        return cls(min(values) - margin, max(values) + margin)

    def place(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(100 * min(max(share, 0), 1), 2)

    def ticks(self, sign: str = "+") -> Ticks:
        """Choose two to five round values, and give each with its place."""
        rough = (self.high - self.low) / 5
        decade = 10 ** math.floor(math.log10(rough))
        step = next(decade * each for each in (1, 2, 5, 10) if decade * each >= rough)
        numbers = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [(f"{n * step:{sign}.14g}" if n else "0", self.place(n * step)) for n in numbers]


class Differences(NamedTuple):
    axis: Axis
    unbounded: bool


def differences(comparisons: list[Comparison], *, unbounded: bool) -> Differences:
    """Choose an axis that leaves out players far behind, who would squeeze the rest together."""
    pairs = [(each.difference,) if unbounded else (each.low, each.high) for each in comparisons]
    ends = [end for pair in pairs for end in pair]
    reach = _FAR * median(map(abs, ends)) if ends else 0
    return Differences(Axis.around([0, *(end for end in ends if end >= -reach)]), unbounded)


def matrix(standings: Standings, most: int) -> dict[str, list[Comparison | None]]:
    """Compare each of the best `most` players with each of the others."""
    names = [player.name for player in standings.ranked[:most]] if standings.ranked[1:] else []
    return {row: [standings.between(row, column) for column in names] for row in names}


class Plot(NamedTuple):
    paths: list[tuple[str, str]]  # each path's CSS class and SVG commands
    x_ticks: Ticks
    y_ticks: Ticks
    labels: tuple[tuple[str, str, float], ...] = ()  # at the right: class, text and place


def convergence(estimates: list[Estimate], final: Comparison) -> Plot:
    """Plot a lead over the baseline as decks are added, on a log scale.

    The wild first estimates may leave the plot.
    The band is as many standard errors wide as the verdict's interval is, so the two agree.
    """
    last = estimates[-1]
    sides = [(end - last.difference) / (last.error or 1) for end in (final.low, final.high)]
    later = [each for each in estimates if each.decks**2 >= last.decks]
    values = Axis.around([0, *(e.difference + side * e.error for e in later for side in sides)])
    decks = Axis(0, math.log10(max(last.decks, 2)))

    def points(shown: list[Estimate], errors: float) -> list[str]:
        return [
            _point(decks.place(math.log10(e.decks)), values.place(e.difference + errors * e.error))
            for e in shown
        ]

    banded = [each for each in estimates if each.decks >= _FEWEST_FOR_A_BAND and each.error]
    paths = [
        ("band", _line(points(banded, sides[0]) + points(banded[::-1], sides[1]))),
        ("zero", _line([_point(end, values.place(0)) for end in (0, 100)])),
        ("line", _line(points(estimates, 0))),
    ]
    powers = [power for power in range(len(str(last.decks))) if decks.place(power) < 72]
    ticks = [(f"{10**power:,}", decks.place(power)) for power in powers[:: 1 + len(powers) // 5]]
    return Plot(paths, [*ticks, (f"{last.decks:,}", 100)], values.ticks())


def score_over_time(runs: list[RunRecord], name: str) -> Plot | None:
    """Plot a player's score and interval in each run, or return None if it was never ranked."""
    figures = [
        (at, each.score, each.low, each.high)
        for at, each in zip(_run_places(runs), _records(runs, name), strict=True)
        if each and each.score is not None and each.low is not None and each.high is not None
    ]
    if not figures:
        return None
    values = Axis.around(end for _, _, *ends in figures for end in ends)
    points = {at: _point(at, values.place(score)) for at, score, _, _ in figures}
    bars = (_line([_point(at, values.place(end)) for end in ends]) for at, _, *ends in figures)
    paths = [("bars", "".join(bars)), *_course(map(points.get, _run_places(runs)))]
    return Plot(paths, _dates(runs), values.ticks(sign=""))


def places_over_time(season: Season) -> Plot:
    """Plot the places of today's best players, and of the last winner if it did not play.

    Lower places all lie on the plot's floor, where that winner's name is too.
    """
    runs, absent = season.runs, season.absent_winners[:1]
    leaders = [each.name for each in runs[-1].players if each.place][: _MOST_PLACES - len(absent)]
    places = Axis(len(leaders) + 1, 0.5)
    paths, labels = [], []
    for number, name in enumerate(leaders + absent, start=1):
        points = (
            _point(at, places.place(each.place)) if each and each.place else None
            for at, each in zip(_run_places(runs), _records(runs, name), strict=True)
        )
        paths += [(f"{kind} hue{number}", path) for kind, path in _course(points)]
        labels.append((f"hue{number}", name, places.place(number)))
    ticks = [(str(number), places.place(number)) for number in range(1, len(leaders) + 1)]
    return Plot(paths, _dates(runs), [*ticks, ("lower", 0)], tuple(labels))


def _records(runs: list[RunRecord], name: str) -> list[PlayerRecord | None]:
    return [next((each for each in run.players if each.name == name), None) for run in runs]


def _run_places(runs: list[RunRecord]) -> list[float]:
    axis = Axis.around([0, len(runs) - 1])
    return list(map(axis.place, range(len(runs))))


def _dates(runs: list[RunRecord]) -> Ticks:
    dates = (datetime.fromisoformat(run.date) for run in runs)
    ticks = [(f"{e.day} {e:%b}", at) for e, at in zip(dates, _run_places(runs), strict=True)]
    return ticks[:: -math.ceil(len(runs) / _MOST_DATES)]


def _course(points: Iterable[str | None]) -> list[tuple[str, str]]:
    """Draw a dot for each point, and a line that breaks where a point is missing."""
    stretches = [[*filter(None, group)] for found, group in groupby(points, bool) if found]
    dots = "".join(f"M{point}h0" for stretch in stretches for point in stretch)
    return [("line", "".join(map(_line, stretches))), ("dots", dots)]


def _point(x: float, y: float) -> str:
    return f"{round(x, 1):g},{round(100 - y, 1):g}"


def _line(points: list[str]) -> str:
    return f"M{' '.join(points)}" if points else ""
