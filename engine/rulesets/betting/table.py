"""How a hand is dealt, played and paid under the betting rules."""

import numpy as np

from ... import events
from ...actions import HIT
from ...arrays import Mask
from ...cards import BLACKJACK
from ...decks.array import Decks
from ...rules import CARDS_IN_A_DEAL, Rules
from ..hands import Games, Totals
from ..money_table import MoneyTable
from ..table import Moves

LONGEST_HAND = 38  # both sides' cards together; not even a deck of aces takes more

_NATURAL = BLACKJACK + 1  # so that a natural beats any other 21


def settle(player: Totals, croupier: Totals, natural: Mask, their_natural: Mask) -> Totals:
    """Return each gain per unit bet. A bust loses even to a bust; a natural beats other 21s."""
    ours = np.where(natural, _NATURAL, np.where(player > BLACKJACK, -1, player.astype(int)))
    theirs = np.where(their_natural, _NATURAL, np.where(croupier > BLACKJACK, 0, croupier))
    gains: Totals = np.sign(ours - theirs)
    return gains


class BettingTable(MoneyTable):
    """Each deck is followed by room for its reshuffles, which lie `LONGEST_HAND` cards apart."""

    longest_round = LONGEST_HAND

    def __init__(self, decks: Decks, rules: Rules) -> None:
        width = decks.cards.shape[1]
        most_hands = width // CARDS_IN_A_DEAL
        card_width = max(width + LONGEST_HAND, rules.reshuffle * most_hands * LONGEST_HAND)
        log_width = card_width + most_hands * (events.BET_LENGTH + 1)
        super().__init__(decks, rules, card_width, log_width)
        self._natural = np.zeros(len(decks), np.bool_)

    def replace_decks(self, games: Games, decks: Decks) -> None:
        super().replace_decks(games, decks)
        for game in games.tolist() if self.rules.reshuffle else ():
            size = self._sizes[game]
            later = self.reshuffles(game, size, times=max(size // CARDS_IN_A_DEAL - 1, 0))
            stretches = self._cards[self._top[game] + LONGEST_HAND :][: len(later) * LONGEST_HAND]
            stretches.reshape(-1, LONGEST_HAND)[:, :size] = later

    def make_moves(self, games: Games, moves: Moves) -> Games:
        betting = self.waits_for_bet(games)
        hitting = ~betting & (moves == HIT)
        self._deal(games[betting], moves[betting])
        self.draw(games[hitting], self.player)

        asked = (betting | hitting) & (self.player.total(games) < BLACKJACK)
        asked[asked] = self.can_draw(games[asked])
        self._finish_hand(finished := games.compress(~asked))
        return finished

    def play_on(self, games: Games) -> None:
        self.croupier.discard(games)
        if self.rules.reshuffle:
            self.gather_cards(games)
            self._next_card[games] = self._top[games] + self._rounds[games] * LONGEST_HAND
            laid_out = self._sizes[games].clip(max=LONGEST_HAND)
            self._bottom[games] = self._next_card[games] + laid_out
            self._not_laid_out[games] = self._sizes[games] - laid_out
            goes_on = self._rounds[games] < self._sizes[games] // CARDS_IN_A_DEAL
        else:
            goes_on = self._may_refill[games] & (self.cards_left(games) >= self.rules.cut_card)
        self.await_bets(games, goes_on)

    def _deal(self, games: Games, bets: Moves) -> None:
        self.take_bets(games, bets)
        self.draw(games, self.player)
        self.draw(games, self.player)
        self._natural[games] = self.player.total(games) == BLACKJACK
        (self.up_card[games],) = self.take(games, 1)
        self.show(games, self.croupier, self.up_card[games])

    def _finish_hand(self, games: Games) -> None:
        """Play the croupier's hand, even if the player has bust, and settle the bet."""
        drawn_from = self._next_event[games]
        self.draw_for_croupier(games)
        player, croupier = self.player.total(games), self.croupier.total(games)
        has_natural = (croupier == BLACKJACK) & (self._next_event[games] - drawn_from == 1)

        results = settle(player, croupier, self._natural[games], has_natural)
        self.pay(games, results * self._bet[games])
