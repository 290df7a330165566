"""The result of comparing two players, deck by deck."""

from dataclasses import dataclass
from typing import Literal

Conclusion = Literal["better", "worse", "tie", "undecided"]
Pair = tuple[str, str]  # a player, and the one whose scores are subtracted from its own


@dataclass(frozen=True, kw_only=True)
class Comparison:
    player: str
    baseline: str  # the player whose scores are subtracted from its own
    difference: float
    low: float
    high: float
    p: float
    p_corrected: float
    test: str
    ties: int  # decks on which the two scored the same
    outcome: Conclusion
    decks_needed: int | None  # about how many would decide it, if it is undecided
