"""What the tables with bets share: the pot, the bets, and reusing the discards."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from .. import events
from ..arrays import Counts, Mask
from ..bets import bet_refusal
from ..cards import NO_CARD
from ..decks.array import Decks
from ..decks.shuffle import reshuffles
from ..rules import CHIP, Rules
from ..turn import UNSEEN_WIDTH, Turn
from .hands import Games, split
from .outcome import Money, Outcome
from .table import Moves, Table

_ENDINGS = np.array([events.CROUPIER_WINS, events.NO_WINNER, events.PLAYER_WINS], np.uint8)


class MoneyTable(Table):
    """Each deck is followed by room for the discards that one round could need."""

    longest_round: ClassVar[int]  # in cards

    def __init__(self, decks: Decks, rules: Rules, card_width: int, log_width: int) -> None:
        count = len(decks)
        super().__init__(decks, np.zeros((count, card_width), np.uint8), rules, log_width)
        self._key, self._sizes, self._scale = decks.key, decks.sizes(), rules.spec.score_scale
        self._numbers = np.zeros(count, np.intp)  # each deck's index in its run
        self.pot = np.zeros(count, np.int64)  # in whole numbers of one over `score_scale`
        self._staked, self._bet, self._rounds, self._round_start = np.zeros((4, count), np.int64)
        self._squares = np.zeros(count)
        self._not_laid_out = np.zeros(count, np.intp)  # a reshuffle lays out one round's cards
        self._results = np.zeros((3, count), np.uint16)  # rounds lost, tied and won
        self._may_refill = np.zeros(count, np.bool_)
        self.replace_decks(np.arange(count), decks)

    def set_up(self, games: Games) -> None:
        self.pot[games] = self.rules.pot * self._scale
        self._staked[games] = self._squares[games] = self._rounds[games] = 0
        self._not_laid_out[games] = 0
        self._results[:, games] = 0
        self._bottom[games] = self._top[games] + self._sizes[games]
        self._may_refill[games] = not self.rules.reshuffle
        super().set_up(games)

    def replace_decks(self, games: Games, decks: Decks) -> None:
        super().replace_decks(games, decks)
        self._numbers[games] = decks.first + np.arange(len(games))

    def by_question(self, games: Games) -> list[Games]:
        return [*split(games, self.waits_for_bet(games))]

    def refusals(self, games: Games, moves: Moves) -> dict[int, str]:
        if not self.waits_for_bet(games[:1]).any():
            return super().refusals(games, moves)
        raised = np.flatnonzero(moves != CHIP)  # a bet of one chip is always legal
        games, bets = games.take(raised), moves.take(raised)
        pots = self.pot.take(games) // self._scale
        wrong = (bets <= 0) | (bets % CHIP > 0) | (bets > pots) | (bets > self.rules.max_bet)
        return {
            game: f"bet {bet}, which is {bet_refusal(bet, pot, self.rules.max_bet)}"
            for game, bet, pot in np.column_stack([games, bets, pots])[wrong].tolist()
        }

    def outcome(self) -> Outcome:
        losses, ties, wins = self._results.copy()
        gained, scale = self.pot - self.rules.pot * self._scale, self._scale
        staked, squares = self._staked.copy(), self._squares / scale**2
        money = Money(gained / scale if scale > 1 else gained, staked, squares)
        return Outcome(wins, losses, ties, money)

    def turn(self, games: Games, *, with_logs: bool = True) -> Turn:
        pots = self.pot.take(games).tobytes()
        return super().turn(games, with_logs=with_logs)._replace(pots=pots)

    def cards_to_draw(self, games: Games) -> NDArray[np.intp]:
        return self.cards_left(games) + self._not_laid_out.take(games)

    def can_draw(self, games: Games) -> Mask:
        """If the cards run out in a round, the discards are shuffled to finish it."""
        if (has_cards := super().can_draw(games)).all():
            return has_cards
        for game in games[~has_cards & self._may_refill[games]].tolist():
            used = self._cards[self._top[game] : self._round_start[game]]
            unseen = self._unseen.counts()
            unseen[game] = unseen[game] + np.bincount(used, minlength=UNSEEN_WIDTH)
            (discards,) = self.reshuffles(game, len(used), times=1)
            self._cards[self._bottom[game] :][: len(discards)] = discards
            self._bottom[game] += len(discards)
            self._not_laid_out[game] = len(used) - len(discards)
            self._may_refill[game] = False
        return super().can_draw(games)

    def reshuffles(self, game: int, size: int, times: int) -> NDArray[np.uint8]:
        """Shuffle a deck's first `size` cards `times` times, keeping one round's worth of each."""
        orders = reshuffles(self._key, self._numbers[game], size, times)
        cards: NDArray[np.uint8] = self._cards[self._top[game] + orders[:, : self.longest_round]]
        return cards

    def take_bets(self, games: Games, bets: Moves) -> None:
        self._bet[games], self._round_start[games] = bets, self._next_card.take(games)
        self.announce(games, *(digit.astype(np.uint8) for digit in events.bet_events(bets)))

    def pay(self, games: Games, gains: Counts) -> None:
        """End the round, and add its gains to the pots."""
        results = np.sign(gains) + 1
        self.announce(games, _ENDINGS.take(results))
        np.add.at(self._results.ravel(), results * len(self.over) + games, np.uint16(1))
        np.add.at(self.pot, games, gains)
        np.add.at(self._squares, games, np.square(gains, dtype=float))
        np.add.at(self._staked, games, self._bet.take(games))
        np.add.at(self._rounds, games, 1)

    def await_bets(self, games: Games, has_cards: Mask) -> None:
        """Clear the table, and end the games that lack the cards or the money."""
        self.player.discard(games)
        self.up_card[games] = NO_CARD
        self.over[games.compress(~has_cards | (self.pot.take(games) < CHIP * self._scale))] = True
