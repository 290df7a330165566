"""The fault rule: a fault forfeits its deck, and too many forfeit the rest."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Fault:
    """Why a player forfeited a deck. Decks and rounds count from 1."""

    deck: int
    round: int
    kind: str
    message: str
    traceback: str


def disqualifying(faults: Iterable[Fault], limit: int) -> Fault | None:
    """The fault that puts a player out: number `limit` in deck order, or a failure to start."""
    for count, fault in enumerate(sorted(faults), start=1):
        if count == limit or fault.kind == "start":
            return fault
    return None
