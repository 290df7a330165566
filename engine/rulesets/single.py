"""What every rule set shares for playing one game, card by card.

A `Table` pays for NumPy at every step, which is worth it only for many games at once. Tests
check that a `SingleGame` and a `Table` write the same log.
"""

from abc import ABC, abstractmethod
from itertools import product

from ..cards import BLACKJACK, NO_CARD, NO_HAND, RANKS, VALUES, add_card
from ..events import TO_CROUPIER, TO_PLAYER
from ..offers import HIT_OR_STAND
from ..rules import Rules
from ..turn import BatchInfo
from ..view import View, single_view

# For each hand that may draw, what it becomes with a card of each rank.
_AFTER = {
    hand: [add_card(*hand, value) for value in VALUES.values()]
    for hand in product(range(BLACKJACK), (False, True))
}


class SingleGame(ABC):
    """One game, which is always waiting for a move or over. Each rule set has a subclass."""

    pot: int | None = None  # in whole numbers of one over `score_scale`, where there is money
    offers = HIT_OR_STAND  # the moves that the player may make while the game waits

    def __init__(self, deck: bytes, rules: Rules, key: bytes, number: int = 0) -> None:
        """`deck` has rank indexes, as written. `key` and its `number` order any reshuffle."""
        self.rules = rules
        self.player = self.croupier = NO_HAND
        self.up_card = NO_CARD
        self.over = False
        self.log = bytearray()
        self._deck = deck if rules.top == "first" else deck[::-1]
        self._key, self._number = key, number
        self.restock(self._deck)

    @abstractmethod
    def act(self, move: int) -> None:
        """Make a legal move, and play on until the game is over or waits for another."""

    @property
    @abstractmethod
    def score(self) -> float:
        """The score so far, under the rule set's default metric."""

    @property
    def waits_for_bet(self) -> bool:
        return not self.over and self.player == NO_HAND

    def view(self, batch: BatchInfo) -> View:
        log = bytes(self.log)
        return single_view(
            batch, self.player, self.up_card, log, self.unseen, self.pot, self.offers
        )

    def restock(self, cards: bytes) -> None:
        """Deal from these cards from now on, and count them as the only unseen ones."""
        self.stock = [*reversed(cards)]  # the top card is the last
        self.unseen = [*map(cards.count, range(len(RANKS)))]

    def give_player(self, card: int) -> None:
        self.player = _AFTER[self.player][card]
        self.log.append(TO_PLAYER + card)
        self.unseen[card] -= 1

    def give_croupier(self, card: int) -> None:
        self.croupier = _AFTER[self.croupier][card]
        self.log.append(TO_CROUPIER + card)
        self.unseen[card] -= 1

    def can_draw(self) -> bool:
        return bool(self.stock)

    def draw_for_croupier(self) -> None:
        """The croupier draws while the rules say so and cards remain."""
        while self.rules.croupier_draws(*self.croupier) and self.can_draw():
            self.give_croupier(self.stock.pop())
