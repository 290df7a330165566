"""How a round is dealt, played and won under the workshop rules."""

import numpy as np
from numpy.typing import NDArray

from ...actions import HIT
from ...arrays import Mask
from ...cards import BLACKJACK
from ...decks.array import Decks
from ...events import CROUPIER_WINS, NO_WINNER, PLAYER_WINS, TO_CROUPIER, TO_PLAYER
from ...rules import CARDS_IN_A_DEAL, Rules
from ..hands import TOTALS, Games, Totals, split
from ..table import Moves, Table


def player_wins(player: Totals, croupier: Totals) -> Mask:
    """21 wins at once, and the croupier wins ties."""
    beats = (croupier > BLACKJACK) | (player > croupier)
    wins: Mask = (player == BLACKJACK) | (player < BLACKJACK) & beats
    return wins


_WINS = player_wins(*np.ix_(TOTALS, TOTALS))
_OUTCOMES = np.where(_WINS, PLAYER_WINS, CROUPIER_WINS).astype(np.uint8)


class WorkshopTable(Table):
    def __init__(self, decks: Decks, rules: Rules) -> None:
        cards, width = decks.from_the_top(rules.top).cards, decks.cards.shape[1]
        super().__init__(decks, cards, rules, log_width=width + width // CARDS_IN_A_DEAL)
        self._hole_card = np.zeros(len(decks), np.uint8)

    def make_moves(self, games: Games, moves: Moves) -> Games:
        asked = moves == HIT
        if (places := asked.nonzero()[0]).size:
            self.draw(hitting := games.take(places), self.player)
            asked[places] = self._has_a_choice(hitting)
        self._finish_round(finished := games.compress(~asked))
        return finished

    def play_on(self, games: Games) -> None:
        while games.size and (games := self._deal(games)).size:
            self._finish_round(games := games.compress(~self._has_a_choice(games)))

    def scores(self) -> NDArray[np.uint16]:
        return self._count(PLAYER_WINS)

    def _deal(self, games: Games) -> Games:
        """Begin a round where four cards remain, and return those games. The others are over."""
        games, ended = split(games, self.cards_left(games) >= CARDS_IN_A_DEAL)
        self.over[ended] = True

        first, up_card, second, self._hole_card[games] = self.take(games, CARDS_IN_A_DEAL)
        self.up_card[games] = up_card
        self.player.begin(games, first, second)
        self.croupier.begin(games, up_card)
        self.count_as_seen(games, first, up_card, second)
        self.announce(games, TO_PLAYER + first, TO_CROUPIER + up_card, TO_PLAYER + second)
        return games

    def _has_a_choice(self, games: Games) -> Mask:
        return (self.player.total(games) < BLACKJACK) & self.can_draw(games)

    def _finish_round(self, games: Games) -> None:
        """Settle the round. If the player has 21 or more, the croupier shows but does not draw."""
        if not games.size:
            return
        self.show(games, self.croupier, self._hole_card.take(games))
        player = self.player.total(games)
        contested = player < BLACKJACK
        self.draw_for_croupier(games.compress(contested))

        totals = player * len(TOTALS) + self.croupier.total(games)
        outcomes = _OUTCOMES.take(totals)
        if self.rules.out_of_cards == "void":
            outcomes[contested & self.croupier_must_draw(games)] = NO_WINNER
        self.announce(games, outcomes)
