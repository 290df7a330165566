"""The betting rules for one game, card by card."""

from ...actions import HIT
from ...cards import BLACKJACK
from ...offers import HIT_OR_STAND
from ...rules import CARDS_IN_A_DEAL, Rules
from ..money_game import MoneyGame


class BettingGame(MoneyGame):
    def __init__(self, deck: bytes, rules: Rules, key: bytes, number: int = 0) -> None:
        super().__init__(deck, rules, key, number)
        hands = len(deck) // CARDS_IN_A_DEAL if rules.reshuffle else 0
        self._stocks = iter([self._deck, *self.shuffled(self._deck, hands - 1)] if hands else [])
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

    def _play_on(self) -> None:
        if self.rules.reshuffle:
            self.restock(next(self._stocks, b""))
            self.await_bet(bool(self.stock))
        else:
            self.await_bet(self._may_refill and len(self.stock) >= self.rules.cut_card)

    def _deal(self, bet: int) -> None:
        self.take_bet(bet)
        self.offers = HIT_OR_STAND
        self.give_player(self.stock.pop())
        self.give_player(self.stock.pop())
        self._natural = self.player[0] == BLACKJACK
        self.up_card = self.stock.pop()
        self.give_croupier(self.up_card)

    def _finish_hand(self) -> None:
        """Play the croupier's hand, even if the player has bust, and settle the bet."""
        drawn_from = len(self.log)
        self.draw_for_croupier()
        self.pay(self._result(croupier_drew=len(self.log) - drawn_from) * self._bet)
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
