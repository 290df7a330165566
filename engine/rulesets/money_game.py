"""What the rule sets with bets share for playing one game: the pot, and reusing the discards."""

from operator import add

import numpy as np

from ..cards import NO_CARD, NO_HAND
from ..decks.shuffle import reshuffles
from ..events import CROUPIER_WINS, NO_WINNER, PLAYER_WINS, bet_events
from ..offers import NOTHING
from ..payouts import as_money
from ..rules import CHIP, Rules
from .single import SingleGame


class MoneyGame(SingleGame):
    pot: int

    def __init__(self, deck: bytes, rules: Rules, key: bytes, number: int = 0) -> None:
        super().__init__(deck, rules, key, number)
        self._scale = rules.spec.score_scale
        self.pot = rules.pot * self._scale
        self._may_refill = not rules.reshuffle

    @property
    def score(self) -> float:
        return as_money(self.pot, self._scale) - self.rules.pot

    def can_draw(self) -> bool:
        """If the cards run out in a round, the discards are shuffled to finish it."""
        if not self.stock and self._may_refill:
            hole_card = self.unseen
            self.restock(*self.shuffled(self._deck[: self._discarded], times=1))
            self.unseen, self._may_refill = [*map(add, self.unseen, hole_card)], False
        return super().can_draw()

    def take_bet(self, bet: int) -> None:
        self._bet, self._discarded = bet, len(self._deck) - len(self.stock)
        self.log.extend(bet_events(bet))

    def pay(self, gain: int) -> None:
        """End the round, and add its gain to the pot."""
        self.log.append(PLAYER_WINS if gain > 0 else CROUPIER_WINS if gain else NO_WINNER)
        self.pot += gain

    def await_bet(self, has_cards: bool) -> None:
        """Wait for the next bet, or end the game if it lacks the cards or the money."""
        self.player = self.croupier = NO_HAND
        self.up_card, self.offers = NO_CARD, NOTHING
        self.over = not has_cards or self.pot < CHIP * self._scale

    def shuffled(self, cards: bytes, times: int) -> list[bytes]:
        """Shuffle the cards `times` times, in the orders that a run's first deck would get."""
        orders = reshuffles(self._key, self._number, len(cards), times)
        return [*map(bytes, np.frombuffer(cards, np.uint8)[orders])]
