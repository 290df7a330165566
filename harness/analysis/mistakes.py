"""Putting a habit into words."""

from bj_bench.engine import VALUES

_VERBS = {
    "hit": ("hits", "hitting"),
    "stand": ("stands on", "standing"),
    "double": ("doubles", "doubling"),
    "split": ("splits", "splitting"),
    "surrender": ("surrenders", "surrendering"),
    "insure": ("takes insurance", "taking it"),
    "decline": ("declines insurance", "declining"),
}


def describe(
    action: str,
    better: str,
    totals: list[int],
    soft: bool,
    up_values: list[int],
    most_cards_left: int | None,
) -> str:
    (does, _), (_, doing) = _VERBS[action], _VERBS[better]
    if not totals:
        return f"{does}, where {doing} is better"
    hands = f"{'soft' if soft else 'hard'} {_span([*map(str, totals)])}"
    if "split" in (action, better):
        hands = "a pair of " + ("aces" if soft else _span([f"{each // 2}s" for each in totals]))
    ups = ["A" if value == VALUES["A"] else str(value) for value in up_values]
    against = "any up card" if len(ups) == len({*VALUES.values()}) else _span(ups)
    when = f" with {most_cards_left} cards left or fewer" if most_cards_left else ""
    return f"{does} {hands} against {against}{when}, where {doing} is better"


def _span(names: list[str]) -> str:
    return f"{names[0]} to {names[-1]}" if names[2:] else " or ".join(names)
