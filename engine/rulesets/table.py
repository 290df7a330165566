"""What every rule set shares: dealing, drawing and logging, for many games in lockstep.

Each method acts on some of the games, given as an array of their indexes.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import events
from ..actions import ACTION_OF_CODE
from ..arrays import Mask, count_in_rows, whole_rows
from ..decks.array import Decks
from ..offers import INSURANCE, not_on_offer, offers_of
from ..rules import Rules
from ..turn import Turn
from .hands import Games, Hands, RankIndexes, tabulate, those_where
from .outcome import Outcome
from .unseen import UnseenCards

Moves = NDArray[np.integer[Any]]  # one for each of some games: an action's code, or a bet


class Table(ABC):
    """One game for each deck. Each rule set has a subclass that says how a round goes."""

    counts_unseen = True  # turn it off before any game begins, if no `Turn` needs those counts

    def __init__(
        self, decks: Decks, cards: NDArray[np.uint8], rules: Rules, log_width: int
    ) -> None:
        """`cards` has a row for each game, in dealing order."""
        count, width = cards.shape
        self.rules = rules
        self.player = Hands(count, events.TO_PLAYER)
        self.croupier = Hands(count, events.TO_CROUPIER)
        self.up_card = np.zeros(count, np.uint8)
        self.over = np.zeros(count, np.bool_)
        self.logs = np.zeros((count, log_width), np.uint8)
        self._croupier_draws = tabulate(rules.croupier_draws)
        self._every_action = offers_of(rules.spec.actions)
        self._decks = decks

        # All the decks lie end to end, and so do the logs. Each game has a cursor in both.
        rows = np.arange(count)
        self._cards: NDArray[np.uint8] = cards.ravel()
        self._top: NDArray[np.intp] = rows * width
        self._bottom: NDArray[np.intp] = self._top + decks.sizes()
        self._next_card: NDArray[np.intp] = self._top.copy()
        self._first_event = rows * self.logs.shape[1]
        self._next_event = self._first_event.copy()

    @cached_property
    def _unseen(self) -> UnseenCards:
        return UnseenCards(self._decks)

    def begin(self, games: Games) -> Games:
        """Start these games from the top of their decks. Return those that wait for a decision."""
        self.set_up(games)
        self.play_on(games)
        return self._waiting_among(games)

    def act(self, games: Games, moves: Moves) -> Games:
        """Make a move in each waiting game. Return those that wait for another."""
        self.play_on(self.make_moves(games, moves))
        return self._waiting_among(games)

    def _waiting_among(self, games: Games) -> Games:
        return those_where(games, ~self.over.take(games))

    def set_up(self, games: Games) -> None:
        """Put these games back to where they stood before their first round."""
        self._next_card[games] = self._top[games]
        self._next_event[games] = self._first_event[games]
        self.logs[games] = 0
        self.over[games] = False
        self.gather_cards(games)

    def replace_decks(self, games: Games, decks: Decks) -> None:
        """Overwrite the decks of these games, for when they are next set up.

        Each new deck has the same cards as the old one, and the same key.
        """
        rows = self._cards.reshape(len(self.over), -1)
        rows[games, : decks.cards.shape[1]] = decks.from_the_top(self.rules.top).cards

    @abstractmethod
    def make_moves(self, games: Games, moves: Moves) -> Games:
        """Make a move in each waiting game, and return the games whose round it ends."""

    @abstractmethod
    def play_on(self, games: Games) -> None:
        """Play on from between two rounds, until each game is over or waits for a move."""

    def waits_for_bet(self, games: Games) -> Mask:
        """Tell which of these waiting games have no hand yet."""
        return np.equal(self.player.total(games), 0)

    def waits_for_insurance(self, games: Games) -> Mask:
        return np.equal(self.legal_actions(games), INSURANCE)

    def by_question(self, games: Games) -> list[Games]:
        """Group waiting games by what they wait for, so that each group can be one `Turn`."""
        return [games]

    def legal_actions(self, games: Games) -> NDArray[np.uint8]:
        """Return each waiting game's legal moves, as a byte with a bit for each move."""
        return np.full(len(games), self._every_action, np.uint8)

    def refusals(self, games: Games, moves: Moves) -> dict[int, str]:
        """Map each game of a turn whose move is illegal to the reason."""
        legal = self.legal_actions(games)
        return {
            int(games[at]): not_on_offer(ACTION_OF_CODE[int(moves[at])].value, int(legal[at]))
            for at in ((legal >> moves.astype(np.uint8) & 1) == 0).nonzero()[0].tolist()
        }

    def outcome(self) -> Outcome:
        wins, losses = map(self._count, (events.PLAYER_WINS, events.CROUPIER_WINS))
        has_voids = bytes([events.NO_WINNER]) in self.logs.tobytes()  # far quicker than counting
        voids = self._count(events.NO_WINNER) if has_voids else np.zeros_like(wins)
        return Outcome(wins, losses, voids)

    def scores(self) -> NDArray[Any]:
        """Return each game's score so far, under the rule set's default metric."""
        return self.outcome().score(self.rules.spec.metrics[0])

    def turn(self, games: Games, *, with_logs: bool = True) -> Turn:
        """Gather what the player may know about these waiting games. Logs are most of the bulk."""
        width = 0
        if with_logs:
            width = int((self._next_event.take(games) - self._first_event.take(games)).max())
        turn = Turn(
            games=games.astype(np.uint32).tobytes(),
            totals=self.player.total(games).astype(np.uint8).tobytes(),
            soft=self.player.soft(games).tobytes(),
            up_ranks=self.up_card.take(games).tobytes(),
            logs=whole_rows(self.logs[:, :width])[games].tobytes() if width else b"",
            log_width=width,
        )
        if not self.counts_unseen:
            return turn
        return turn._replace(
            unseen=self._unseen.counts().take(games, axis=0).tobytes(),
            cards_left=self.cards_to_draw(games).astype(np.uint16).tobytes(),
        )

    def cards_to_draw(self, games: Games) -> NDArray[np.intp]:
        """Count the unseen cards less any hole card, which is a view's `cards_left`."""
        return self.cards_left(games)

    def log(self, game: int) -> bytes:
        return self.logs.ravel()[self._first_event[game] : self._next_event[game]].tobytes()

    def keep_room_in_logs(self, events: int) -> None:
        """Widen the logs, if need be, so that every game has room for `events` more events."""
        sizes, width = self._next_event - self._first_event, self.logs.shape[1]
        while width < sizes.max() + events:
            width += width // 4
        if width > self.logs.shape[1]:
            self.logs = np.pad(self.logs, [(0, 0), (0, width - self.logs.shape[1])])
            self._first_event = np.arange(len(sizes)) * width
            self._next_event = self._first_event + sizes

    def _count(self, event: int) -> NDArray[np.uint16]:
        """Count how often an event has happened in each game."""
        return count_in_rows(self.logs, event)

    def cards_left(self, games: Games) -> NDArray[np.intp]:
        return self._bottom.take(games) - self._next_card.take(games)

    def can_draw(self, games: Games) -> Mask:
        return self._next_card.take(games) < self._bottom.take(games)

    def take(self, games: Games, count: int) -> list[RankIndexes]:
        """Take `count` cards from the top of each deck, face down."""
        places = self._next_card.take(games)
        self._next_card[games] = places + count
        return [self._cards[offset:].take(places) for offset in range(count)]

    def show(self, games: Games, hands: Hands, cards: RankIndexes) -> None:
        """Lay a card face up in a hand."""
        hands.add(games, cards)
        self.count_as_seen(games, cards)
        self.announce(games, cards + hands.owner)

    def count_as_seen(self, games: Games, *shown: RankIndexes) -> None:
        if self.counts_unseen:
            for cards in shown:
                self._unseen.show(games, cards)

    def gather_cards(self, games: Games) -> None:
        if self.counts_unseen:
            self._unseen.gather(games)

    def draw(self, games: Games, hands: Hands) -> None:
        """Move the top card to a hand, face up."""
        self.show(games, hands, *self.take(games, 1))

    def announce(self, games: Games, *happenings: NDArray[np.uint8] | int) -> None:
        """Add events to each game's log."""
        log, places = self.logs.ravel(), self._next_event.take(games)
        self._next_event[games] = places + len(happenings)
        for offset, event in enumerate(happenings):
            log[offset:][places] = event

    def croupier_must_draw(self, games: Games) -> Mask:
        return self.croupier.look_up(games, self._croupier_draws)

    def draw_for_croupier(self, games: Games) -> None:
        """The croupier draws while the rules say so and cards remain."""
        while games.size and (games := games.compress(self.croupier_must_draw(games))).size:
            games = those_where(games, self.can_draw(games))
            self.draw(games, self.croupier)
