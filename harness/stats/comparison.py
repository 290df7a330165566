"""The result of comparing two players, deck by deck."""

from dataclasses import dataclass, replace
from typing import Literal, Self

Conclusion = Literal["better", "worse", "tie", "undecided"]
Pair = tuple[str, str]  # the second player's scores are subtracted from the first's


@dataclass(frozen=True, kw_only=True)
class Comparison:
    player: str
    baseline: str  # its scores are subtracted from those of `player`
    difference: float
    low: float
    high: float
    p: float
    p_corrected: float
    test: str
    ties: int  # decks on which the two scored the same
    outcome: Conclusion
    decks_needed: int | None  # about how many decks would settle an undecided comparison
    allowance: float = 0  # how far decks too rare to have shown up could move the difference

    def reversed(self) -> Self:
        """Return this comparison as seen from the other player's side."""
        opposites: dict[Conclusion, Conclusion] = {"better": "worse", "worse": "better"}
        return replace(
            self,
            player=self.baseline,
            baseline=self.player,
            difference=0 - self.difference,
            low=0 - self.high,
            high=0 - self.low,
            outcome=opposites.get(self.outcome, self.outcome),
        )
