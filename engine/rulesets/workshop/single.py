"""The workshop rules for one game, card by card."""

from ...actions import HIT
from ...cards import BLACKJACK, NO_HAND
from ...events import CROUPIER_WINS, NO_WINNER, PLAYER_WINS
from ...rules import CARDS_IN_A_DEAL, Rules
from ..single import SingleGame


class WorkshopGame(SingleGame):
    def __init__(self, deck: bytes, rules: Rules, key: bytes, number: int = 0) -> None:
        super().__init__(deck, rules, key, number)
        self._play_on()

    def act(self, move: int) -> None:
        if move == HIT:
            self.give_player(self.stock.pop())
            if self._has_a_choice():
                return
        self._finish_round()
        self._play_on()

    @property
    def score(self) -> int:
        return self.log.count(PLAYER_WINS)

    def _play_on(self) -> None:
        while len(self.stock) >= CARDS_IN_A_DEAL:
            self._deal()
            if self._has_a_choice():
                return
            self._finish_round()
        self.over = True

    def _deal(self) -> None:
        self.player = self.croupier = NO_HAND
        self.give_player(self.stock.pop())
        self.up_card = self.stock.pop()
        self.give_croupier(self.up_card)
        self.give_player(self.stock.pop())
        self._hole_card = self.stock.pop()

    def _has_a_choice(self) -> bool:
        return self.player[0] < BLACKJACK and self.can_draw()

    def _finish_round(self) -> None:
        self.give_croupier(self._hole_card)
        if self.player[0] < BLACKJACK:
            self.draw_for_croupier()
        self.log.append(self._ending())

    def _ending(self) -> int:
        """21 wins at once, and the croupier wins ties."""
        (player, _), (croupier, _) = self.player, self.croupier
        if player >= BLACKJACK:
            return PLAYER_WINS if player == BLACKJACK else CROUPIER_WINS
        if self.rules.out_of_cards == "void" and self.rules.croupier_draws(*self.croupier):
            return NO_WINNER
        return CROUPIER_WINS if player <= croupier <= BLACKJACK else PLAYER_WINS
