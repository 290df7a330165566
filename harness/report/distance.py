"""The distance from perfect play, as text. An estimate that luck carries beyond it is capped."""

from ..analysis.distance import Distance, distance, exact_scores
from ..core.metrics import WINS
from ..core.results import PlayerResult, Results
from .table import Column, TextTable

_EXACT_AND_ESTIMATED = (
    "Both are exact. The others' figures are estimates, and luck can put a close one on the "
    "wrong side of 0%."
)


def distances(results: Results) -> TextTable:
    """Tabulate the ranked players. There is no table where perfect play is not known."""
    if not (found := _of_each(results)):
        return []
    rows = found.values()
    return [
        Column("player", [*found], is_name=True),
        Column(
            "short of\nperfect", [_shortfall(each.shortfall) for each in rows], role="shortfall"
        ),
        Column("95% interval", [*map(_interval, rows)], is_beneath=True),
        Column("cautious\nto perfect", [percentage(each.scale) for each in rows], role="scale"),
        Column("95% interval", [*map(_scale_interval, rows)], is_beneath=True),
    ]


def distance_legend(results: Results) -> list[str]:
    if not ((exact := exact_scores(results)) and (found := _of_each(results))):
        return []
    scale = (
        f"Perfect play wins {exact.perfect:.3f} a deck, which is 100% on a scale where cautious, "
        f"with {exact.cautious:.3f}, is 0%."
    )
    estimated = [each for each in results.players if each.name in found]
    estimated = [each for each in estimated if not found[each.name].is_exact]
    mixed = [_EXACT_AND_ESTIMATED] if 0 < len(estimated) < len(found) else []
    return [scale, *mixed, *_caveats(results, estimated)]


def describe_distance(results: Results, player: PlayerResult) -> str:
    """Say how far one player is from perfect play, or nothing if that is not known."""
    if (found := distance(results, player)) is None:
        return ""
    if found.is_exact:
        return (
            f"{found.shortfall:.3f} {WINS.unit} short of perfect play, which is known exactly. "
            "It is the 0% of the scale from cautious to perfect."
        )
    figures = (
        f"{_shortfall(found.shortfall)} {WINS.unit} short of perfect play (95% interval: "
        f"{_interval(found)}). On the scale from cautious (0%) to perfect (100%), it is at "
        f"{percentage(found.scale)} ({_scale_interval(found)})."
    )
    return " ".join([figures, *_caveats(results, [player])])


def percentage(scale: float) -> str:
    return f"{min(scale, 1):z,.0%}"


def _shortfall(wins: float) -> str:
    return f"{max(wins, 0):z.3f}"


def _of_each(results: Results) -> dict[str, Distance]:
    return {each.name: found for each in results.players if (found := distance(results, each))}


def _caveats(results: Results, players: list[PlayerResult]) -> list[str]:
    found = filter(None, (distance(results, each) for each in players))
    caveats = {
        "The luck of the cards is still in these figures.": results.ranked_by == "played",
        "No honest player beats perfect play, so an estimate stops at 100%.": any(
            each.shortfall < 0 for each in found
        ),
        "A forfeited deck counts as no wins.": any(each.faults for each in players),
    }
    return [caveat for caveat, applies in caveats.items() if applies and players]


def _interval(found: Distance) -> str:
    return _span(found, _shortfall(found.low), _shortfall(found.high))


def _scale_interval(found: Distance) -> str:
    return _span(found, percentage(found.scale_low), percentage(found.scale_high))


def _span(found: Distance, low: str, high: str) -> str:
    if found.is_exact:
        return "exact"
    return f"about {low}" if low == high else f"{low} to {high}"
