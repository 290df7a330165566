"""The betting rules for one game, card by card."""

import numpy as np

from ...actions import HIT
from ...cards import BLACKJACK, NO_CARD, NO_HAND
from ...decks.shuffle import reshuffles
from ...events import CROUPIER_WINS, NO_WINNER, PLAYER_WINS, bet_events
from ...rules import CARDS_IN_A_DEAL, CHIP, Rules
from ..single import SingleGame

_ENDINGS = {1: PLAYER_WINS, -1: CROUPIER_WINS, 0: NO_WINNER}


class BettingGame(SingleGame):
    pot: int

    def __init__(self, deck: bytes, rules: Rules, key: bytes) -> None:
        super().__init__(deck, rules, key)
        self.pot = rules.pot
        self._may_refill = not rules.reshuffle
        hands = len(deck) // CARDS_IN_A_DEAL if rules.reshuffle else 0
        self._stocks = iter([self._deck, *self._shuffled(self._deck, hands - 1)] if hands else [])
        self._play_on()

    def act(self, move: int) -> None:
        if self.waits_for_bet:
            self._deal(bet=move)
        elif move == HIT:
            self.give_player(self.stock.pop())
        else:
            self._finish_hand()
            return
        if self.player[0] >= BLACKJACK or not self.can_draw():
            self._finish_hand()

    @property
    def score(self) -> int:
        return self.pot - self.rules.pot

    def can_draw(self) -> bool:
        """If the cards run out in a hand, the discards are shuffled to finish it."""
        if not self.stock and self._may_refill:
            self.restock(*self._shuffled(self._deck[: self._discarded], times=1))
            self._may_refill = False
        return super().can_draw()

    def _play_on(self) -> None:
        self.player = self.croupier = NO_HAND
        self.up_card = NO_CARD
        if self.rules.reshuffle:
            self.restock(next(self._stocks, b""))
            goes_on = bool(self.stock)
        else:
            goes_on = self._may_refill and len(self.stock) >= self.rules.cut_card
        self.over = not goes_on or self.pot < CHIP

    def _deal(self, bet: int) -> None:
        self._bet, self._discarded = bet, len(self._deck) - len(self.stock)
        self.log.extend(bet_events(bet))
        self.give_player(self.stock.pop())
        self.give_player(self.stock.pop())
        self._natural = self.player[0] == BLACKJACK
        self.up_card = self.stock.pop()
        self.give_croupier(self.up_card)

    def _finish_hand(self) -> None:
        """The croupier draws even after a bust."""
        drawn_from = len(self.log)
        self.draw_for_croupier()
        result = self._result(croupier_drew=len(self.log) - drawn_from)
        self.log.append(_ENDINGS[result])
        self.pot += result * self._bet
        self._play_on()

    def _result(self, croupier_drew: int) -> int:
        """A bust loses even to a bust, and a natural beats any other 21."""
        (player, _), (croupier, _) = self.player, self.croupier
        if player > BLACKJACK:
            return -1
        if croupier > BLACKJACK:
            return 1
        ours = player, self._natural
        theirs = croupier, croupier == BLACKJACK and croupier_drew == 1
        return (ours > theirs) - (ours < theirs)

    def _shuffled(self, cards: bytes, times: int) -> list[bytes]:
        """As the first deck of a run would be."""
        orders = reshuffles(self._key, 0, len(cards), times)
        return [*map(bytes, np.frombuffer(cards, np.uint8)[orders])]
