"""The distance from perfect play, as text."""

from ..analysis.distance import Distance, distance, exact_scores
from ..core.metrics import WINS
from ..core.results import PlayerResult, Results
from .columns import Column
from .verdict import ShowName

_EXACT_AND_ESTIMATED = (
    "Both are exact. The others' figures are estimates, and luck can put a close one on the "
    "wrong side of 0%."
)


def distances(results: Results, show: ShowName = str) -> list[Column]:
    """A row for each ranked player. No columns at all, where perfect play is not known."""
    if not (found := _of_each(results)):
        return []
    return [
        Column("player", [show(name) for name in found], is_name=True),
        Column("short of\nperfect", [f"{each.shortfall:z.3f}" for each in found.values()]),
        Column("95% interval", [_interval(each) for each in found.values()]),
        Column("cautious\nto perfect", [percentage(each.scale) for each in found.values()]),
        Column("95% interval", [_scale_interval(each) for each in found.values()], is_minor=True),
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
    """Sentences about one player; or nothing, if it has no distance."""
    if (found := distance(results, player)) is None:
        return ""
    if found.is_exact:
        return (
            f"{found.shortfall:.3f} {WINS.unit} short of perfect play, which is known exactly. "
            "It is the 0% of the scale from cautious to perfect."
        )
    figures = (
        f"{found.shortfall:z.3f} {WINS.unit} short of perfect play (95% interval: "
        f"{_interval(found)}). On the scale from cautious (0%) to perfect (100%), it is at "
        f"{percentage(found.scale)} ({_scale_interval(found)})."
    )
    return " ".join([figures, *_caveats(results, [player])])


def percentage(scale: float) -> str:
    return f"{scale:z,.0%}"


def _of_each(results: Results) -> dict[str, Distance]:
    return {each.name: found for each in results.players if (found := distance(results, each))}


def _caveats(results: Results, players: list[PlayerResult]) -> list[str]:
    found = filter(None, (distance(results, each) for each in players))
    caveats = {
        "The luck of the cards is still in these figures.": results.ranked_by == "played",
        "Anything past perfect is luck.": any(each.shortfall < 0 for each in found),
        "A forfeited deck counts as no wins.": any(each.faults for each in players),
    }
    return [caveat for caveat, applies in caveats.items() if applies and players]


def _interval(found: Distance) -> str:
    return "exact" if found.is_exact else f"{found.low:z.3f} to {found.high:z.3f}"


def _scale_interval(found: Distance) -> str:
    ends = percentage(found.scale_low), percentage(found.scale_high)
    return "exact" if found.is_exact else " to ".join(ends)
