"""Working out which reading of the rules a program took: its choice on each open setting."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from bj_bench.engine import Rules
from bj_bench.engine.rules import CHIP, MAX_OPENING_POT

from .audit import Audit
from .findings import BETS_GAINED
from .parser import ShownGame

OPEN_POINTS = {
    "top": ("first", "last"),
    "soft_17": ("stand", "hit"),
    "out_of_cards": ("compare", "void"),
}


# Each phrase completes "The program ...". None marks a setting that its games do not show.
IN_WORDS = {
    ("top", "first"): "deals from the start of the file",
    ("top", "last"): "deals from the end of the file",
    ("top", None): "does not show which end of the file it deals from",
    ("soft_17", "stand"): "has the croupier stand on a soft 17",
    ("soft_17", "hit"): "has the croupier hit a soft 17",
    ("soft_17", None): "does not show what the croupier does on a soft 17",
    ("out_of_cards", "compare"): "compares the hands when the cards run out",
    ("out_of_cards", "void"): "voids the round when the cards run out",
    ("out_of_cards", None): "does not show what happens when the cards run out",
}


class Reading(NamedTuple):
    rules: Rules
    settings: dict[str, str | None]  # each open point; None where the games do not show it


def best_reading(fixed: Mapping[str, Any], audit_all: Callable[[Rules], list[Audit]]) -> Reading:
    """Find the reading with the fewest wrong cards, and then with the fewest findings."""
    base = Rules(**fixed)
    points = [point for point in OPEN_POINTS if point in base.settings()]
    choices = [(fixed[point],) if point in fixed else OPEN_POINTS[point] for point in points]
    costs: dict[Rules, tuple[int, int]] = {}
    for values in product(*choices):
        settings: dict[str, Any] = dict(zip(points, values, strict=True))
        audits = audit_all(rules := replace(base, **settings))
        costs[rules] = sum(map(_wrong_cards, audits)), sum(len(each.findings) for each in audits)

    best = min(costs, key=costs.__getitem__)
    equals = [rules for rules, cost in costs.items() if cost == costs[best]]
    seen = {point: {getattr(rules, point) for rules in equals} for point in points}
    return Reading(best, {at: seen[at].pop() if len(seen[at]) == 1 else None for at in points})


def _wrong_cards(audit: Audit) -> int:
    """Count a game's wrong cards. In a game from another deck all are, even chance matches."""
    is_foreign = any(each.kind == "deck" for each in audit.findings)
    return audit.dealing.size if is_foreign else audit.dealing.misses


def describe_reading(reading: Mapping[str, str | None]) -> str:
    return "; ".join(
        IN_WORDS[point, value] + (f" ({point}: {value})" if value else "")
        for point, value in reading.items()
    )


def opening_pot(games: list[ShownGame]) -> int:
    """Work out the pot that most games begin with."""
    pots = Counter(
        first.pot.amount - BETS_GAINED[first.end.winner] * first.bet.amount
        for game in games
        for first in game.rounds[:1]
        if first.pot and first.end and first.bet
    )
    legal = (pot for pot, _ in pots.most_common() if CHIP <= pot <= MAX_OPENING_POT)
    return next(legal, Rules.pot)
