"""How a hand is dealt, played and paid under the betting rules."""

import numpy as np
from numpy.typing import NDArray

from ... import events
from ...actions import HIT
from ...arrays import Mask
from ...bets import bet_refusal
from ...cards import BLACKJACK, NO_CARD
from ...decks.array import Decks
from ...decks.shuffle import reshuffles
from ...rules import CARDS_IN_A_DEAL, CHIP, Rules
from ...turn import UNSEEN_WIDTH, Turn
from ..hands import Games, Totals
from ..outcome import Money, Outcome
from ..table import Moves, Table

LONGEST_HAND = 38  # cards, of both sides: not even a deck of aces takes more

_NATURAL = BLACKJACK + 1  # as a total to compare
_OUTCOMES = np.array([events.NO_WINNER, events.PLAYER_WINS, events.CROUPIER_WINS], np.uint8)


def settle(player: Totals, croupier: Totals, natural: Mask, their_natural: Mask) -> Totals:
    """The gain for each unit bet. A bust loses even to a bust, and a natural beats any other 21."""
    ours = np.where(natural, _NATURAL, np.where(player > BLACKJACK, -1, player.astype(int)))
    theirs = np.where(their_natural, _NATURAL, np.where(croupier > BLACKJACK, 0, croupier))
    gains: Totals = np.sign(ours - theirs)
    return gains


class BettingTable(Table):
    """Each deck is followed by room for its reshuffles, which lie `LONGEST_HAND` cards apart."""

    def __init__(self, decks: Decks, rules: Rules) -> None:
        self._key, self._sizes = decks.key, decks.sizes()
        count, width = decks.cards.shape
        most_hands = width // CARDS_IN_A_DEAL
        cards = np.zeros(
            (count, max(width + LONGEST_HAND, rules.reshuffle * most_hands * LONGEST_HAND)),
            np.uint8,
        )
        log_width = cards.shape[1] + most_hands * (events.BET_LENGTH + 1)
        super().__init__(decks, cards, rules, log_width)
        self._numbers = np.zeros(count, np.intp)  # each deck's, in its run
        self.replace_decks(np.arange(count), decks)

        self.pot, self.staked, self._bet, self._hands, self._hand_start = np.zeros((5, count), int)
        self._natural = np.zeros(count, np.bool_)
        self._may_refill = np.zeros(count, np.bool_)

    def begin(self, games: Games) -> Games:
        self.pot[games], self.staked[games], self._hands[games] = self.rules.pot, 0, 0
        self._bottom[games] = self._top[games] + self._sizes[games]
        self._may_refill[games] = not self.rules.reshuffle
        return super().begin(games)

    def replace_decks(self, games: Games, decks: Decks) -> None:
        super().replace_decks(games, decks)
        self._numbers[games] = decks.first + np.arange(len(games))
        for game in games.tolist() if self.rules.reshuffle else ():
            size = self._sizes[game]
            later = self._reshuffles(game, size, times=max(size // CARDS_IN_A_DEAL - 1, 0))
            stretches = self._cards[self._top[game] + LONGEST_HAND :][: len(later) * LONGEST_HAND]
            stretches.reshape(-1, LONGEST_HAND)[:, :size] = later

    def by_question(self, games: Games) -> list[Games]:
        betting = self.waits_for_bet(games)
        return [games[betting], games[~betting]]

    def refusals(self, games: Games, moves: Moves) -> dict[int, str]:
        if not self.waits_for_bet(games[:1]).any():
            return super().refusals(games, moves)
        doubtful = moves != CHIP
        games, bets = games[doubtful], moves[doubtful].tolist()
        return {
            game: f"bet {bet}, which is {refusal}"
            for game, bet, pot in zip(games.tolist(), bets, self.pot[games].tolist(), strict=True)
            if (refusal := bet_refusal(bet, pot, self.rules.max_bet))
        }

    def outcome(self) -> Outcome:
        return super().outcome()._replace(money=Money(self.pot - self.rules.pot, self.staked))

    def turn(self, games: Games, *, with_logs: bool = True) -> Turn:
        pots = self.pot[games].astype(np.int64).tobytes()
        return super().turn(games, with_logs=with_logs)._replace(pots=pots)

    def cards_to_draw(self, games: Games) -> NDArray[np.intp]:
        """After a reshuffle, only as many as one hand could take are laid out."""
        cards: NDArray[np.intp] = self._unseen.take(games, axis=0).sum(axis=1, dtype=np.intp)
        return cards

    def act(self, games: Games, moves: Moves) -> Games:
        betting = self.waits_for_bet(games)
        hitting = ~betting & (moves == HIT)
        self._deal(games[betting], moves[betting])
        self.draw(games[hitting], self.player)

        asked = (betting | hitting) & (self.player.total(games) < BLACKJACK)
        asked[asked] = self.can_draw(games[asked])
        self._finish_hand(games[~asked])
        return self.play_on(deciding=games[asked], between_rounds=games[~asked])

    def play_on(self, deciding: Games, between_rounds: Games) -> Games:
        games = between_rounds
        self.player.discard(games)
        self.croupier.discard(games)
        self.up_card[games] = NO_CARD
        if self.rules.reshuffle:
            self.gather_cards(games)
            self._next_card[games] = self._top[games] + self._hands[games] * LONGEST_HAND
            self._bottom[games] = self._next_card[games] + self._sizes[games].clip(max=LONGEST_HAND)
            goes_on = self._hands[games] < self._sizes[games] // CARDS_IN_A_DEAL
        else:
            goes_on = self._may_refill[games] & (self.cards_left(games) >= self.rules.cut_card)
        goes_on &= self.pot[games] >= CHIP
        self.over[games[~goes_on]] = True
        return np.sort(np.concatenate([deciding, games[goes_on]]))

    def can_draw(self, games: Games) -> Mask:
        """If the cards run out in a hand, the discards are shuffled to finish it."""
        for game in games[(self.cards_left(games) == 0) & self._may_refill[games]].tolist():
            used = self._cards[self._top[game] : self._hand_start[game]]
            self._unseen[game] = np.bincount(used, minlength=UNSEEN_WIDTH)
            (discards,) = self._reshuffles(game, len(used), times=1)
            self._cards[self._bottom[game] :][: len(discards)] = discards
            self._bottom[game] += len(discards)
            self._may_refill[game] = False
        return super().can_draw(games)

    def _reshuffles(self, game: int, size: int, times: int) -> NDArray[np.uint8]:
        """The top of a deck's first `size` cards, in so many new orders."""
        orders = reshuffles(self._key, self._numbers[game], size, times)
        cards: NDArray[np.uint8] = self._cards[self._top[game] + orders[:, :LONGEST_HAND]]
        return cards

    def _deal(self, games: Games, bets: Moves) -> None:
        self._bet[games], self._hand_start[games] = bets, self._next_card[games]
        self.announce(games, *events.bet_events(bets))
        self.draw(games, self.player)
        self.draw(games, self.player)
        self._natural[games] = self.player.total(games) == BLACKJACK
        (self.up_card[games],) = self.take(games, 1)
        self.show(games, self.croupier, self.up_card[games])

    def _finish_hand(self, games: Games) -> None:
        """The croupier draws even after a bust."""
        drawn_from = self._next_event[games]
        self.draw_for_croupier(games)
        player, croupier = self.player.total(games), self.croupier.total(games)
        has_natural = (croupier == BLACKJACK) & (self._next_event[games] - drawn_from == 1)

        results = settle(player, croupier, self._natural[games], has_natural)
        self.announce(games, _OUTCOMES[results])
        self.pot[games] += results * self._bet[games]
        self.staked[games] += self._bet[games]
        self._hands[games] += 1
