"""One person's money at the table, and the figures shown when they leave."""

from dataclasses import dataclass, field
from itertools import groupby

from bj_bench.engine import Round
from bj_bench.engine.cards import is_natural


@dataclass
class Ledger:
    pot: int = 0
    highest_pot: int = 0
    hands: list[Round] = field(default_factory=list)
    pots_before: list[int] = field(default_factory=list)  # the pot before each hand

    def add(self, amount: int) -> None:
        self.pot += amount
        self.highest_pot = max(self.highest_pot, self.pot)

    def settle(self, hand: Round) -> None:
        self.hands.append(hand)
        self.pots_before.append(self.pot)
        self.add(int(hand.gain))

    @property
    def wins(self) -> int:
        return sum(hand.winner == "player" for hand in self.hands)

    @property
    def croupier_streak(self) -> int:
        """The most hands that the croupier won in a row. A tie ends a streak."""
        runs = groupby(hand.winner for hand in self.hands)
        return max((len(list(run)) for winner, run in runs if winner == "croupier"), default=0)

    @property
    def naturals(self) -> int:
        return sum(is_natural(hand.player) or is_natural(hand.croupier) for hand in self.hands)

    @property
    def largest_loss(self) -> int:
        return max([0, *(-int(hand.gain) for hand in self.hands)])
