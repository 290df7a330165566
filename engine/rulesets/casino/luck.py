"""Luck under the casino rules. A card is judged for its own round alone, times the bet.

A log shows the cards that each round began with, so all the rounds of many games are followed side
by side: the deal, the peek, the player's hands, and the croupier's.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ... import events
from ...actions import DECLINE, INSURE
from ...arrays import Counts, Floats, Integers
from ...cards import NO_CARD
from ...decks.array import Decks
from ...history import finished_rounds
from ...luck.levels import KINDS, ONE_CARD, Values
from ...luck.model import LuckModel
from ...luck.tracker import Luck
from ...rules import CHIP, Rules
from .luck_values import ACE, GRAIN, NO_HAND, TEN, card_values

_EVENTS_AT_ONCE = 5 * 2**16  # so that the arrays stay in the processor's cache
_INSURANCE = 1.5 / GRAIN  # the difference between winning and losing insurance

_ONES = np.ones(KINDS, np.float32)  # a product with it is the quickest sum of short rows
_EVENTS = np.arange(256)
_GROUP = _EVENTS & 0xF0
_IS_CARD = np.isin(_GROUP, (events.TO_PLAYER, events.TO_CROUPIER))
_KIND = np.where(_IS_CARD, np.minimum(_EVENTS & 0x0F, TEN), KINDS)
_IS_MOVE = np.isin(_GROUP, (events.MOVE, events.SPLIT_CARD))

_Entry = TypeVar("_Entry", bound=np.generic)


class CasinoLuck(LuckModel):
    def measure(self, logs: NDArray[np.uint8], decks: Decks, rules: Rules, metric: str) -> Luck:
        shoes = decks.rank_counts() @ ONE_CARD[np.minimum(np.arange(NO_CARD), TEN)]
        luck, at_once = np.zeros((2, len(decks))), _EVENTS_AT_ONCE // max(logs.shape[1], 1)
        for start in range(0, len(decks), at_once):
            games = slice(start, start + at_once)
            luck[:, games] = _Rounds(logs[games], shoes[games], rules).follow()
        return Luck(*luck)


class _Rounds:
    """Every round of some games. Each array has an entry for every round."""

    def __init__(self, logs: NDArray[np.uint8], shoes: Values, rules: Rules) -> None:
        width = np.count_nonzero(logs.max(axis=0)) + 1  # a zero ends each log
        self._log = np.pad(logs[:, : width - 1], ((0, 0), (0, 1))).ravel()
        starts = np.flatnonzero(self._log & 0xF0 == events.TERMS)
        self._rules, self._values, self._game_count = rules, card_values(rules), len(logs)
        self._games, self._next_event = starts // width, starts + 1

        high, middle, low = (self._log.take(starts - back) & 0x7F for back in (3, 2, 1))
        self._bets = CHIP * (high * 2.0**14 + middle * 2.0**7 + low)
        self._pools = shoes.take(self._games, axis=0)
        if not rules.reshuffle:
            self._pools -= self._shown_before(starts)
        self._unseen = (self._pools @ _ONES).astype(float)
        self._luck, self._spread = np.zeros((2, len(starts)))
        self._peeked = np.zeros(len(starts), np.bool_)  # and the hole card is still face down

    def follow(self) -> Floats:
        """Return two rows: each game's luck, and its spread."""
        self._deal()
        rounds = self._peek() if self._rules.peek else np.arange(len(self._games))
        self._play_croupier(rounds, self._play_hands(rounds))
        stakes = self._bets * GRAIN
        by_round = self._luck * stakes, self._spread * stakes**2
        return np.array([np.bincount(self._games, each, self._game_count) for each in by_round])

    def _shown_before(self, starts: Counts) -> Counts:
        """Count, for each round, the cards of each kind shown earlier in its game."""
        rows = np.arange(len(starts) + 1) * (KINDS + 1)
        slots = rows.repeat(np.diff(starts, prepend=0, append=len(self._log)))
        shown = np.bincount(slots + _KIND.take(self._log), minlength=rows[-1] + KINDS + 1)
        before = shown.reshape(len(rows), -1).cumsum(axis=0)[:-1, :KINDS]
        counts: Counts = before - before.take(np.searchsorted(self._games, self._games), axis=0)
        return counts

    def _deal(self) -> None:
        """Follow the three cards that are dealt face up, and any answer about insurance."""
        values, following, rounds = self._values, self._values.following, np.arange(len(self._bets))
        first = self._see(rounds, np.tile(values.first, (len(rounds), 1)), 1 / self._unseen)
        up = self._see(rounds, values.up.take(_KIND.take(first), axis=0), 1 / self._unseen)
        self._up, self._croupiers = _KIND.take(up), following[NO_HAND].take(up)
        seconds = _at(values.second, _KIND.take(first), self._up)
        second = self._see(rounds, seconds, 1 / self._unseen)
        self._hands = _at(following, following[NO_HAND].take(first), second)

        answers = self._coming(rounds)
        self._insured = answers == events.MOVE + INSURE
        self._unanswered = (self._up == ACE) & (answers == 0)  # a fault came before the peek
        for at in np.flatnonzero(self._unanswered).tolist():
            self._unanswered[at] = self._could_insure(at)  # if not, the peek came first
        self._next_event += self._insured | (answers == events.MOVE + DECLINE)

    def _could_insure(self, last_round: int) -> bool:
        """Tell whether the pot could pay for insurance in a game's last, unfinished round."""
        log = self._log.reshape(self._game_count, -1)[self._games[last_round]].tobytes()
        gains = (each.gain or 0 for each in finished_rounds(log.rstrip(b"\0")))
        return bool(self._rules.pot + sum(gains) >= 1.5 * self._bets[last_round])

    def _peek(self) -> Counts:
        """Add the luck of the croupier's peek for a natural. Return the rounds that go on."""
        rounds = np.flatnonzero((self._up == TEN) | (self._up == ACE) & ~self._unanswered)
        up, coming = self._up.take(rounds), self._coming(rounds)
        needed = ACE + TEN - up
        found = (coming & 0xF0 == events.TO_CROUPIER) & (_KIND.take(coming) == needed)
        self._peeked[rounds] = True

        chance = _at(self._pools, rounds, needed) / self._unseen.take(rounds)
        swing = _at(self._values.natural, self._hands.take(rounds), up).astype(float)
        swing += _INSURANCE * self._insured.take(rounds)
        self._add(rounds, (found - chance) * swing, chance * (1 - chance) * swing**2)
        self._insured[:] = False  # the peek has settled the insurance
        return np.delete(np.arange(len(self._bets)), rounds.compress(found))

    def _play_hands(self, rounds: Counts) -> Counts:
        """Follow the player's hands, and leave each round's last hand in `_hands`.

        Return the earlier hands of split rounds as two rows: the rounds, and the hands.
        """
        values, hands, earlier = self._values, self._hands, [np.zeros((2, 0), np.intp)]
        while (rounds := rounds.compress(_IS_MOVE.take(self._coming(rounds)))).size:
            moves, before = self._coming(rounds), hands.take(rounds)
            self._next_event[rounds] += 1
            hands[rounds] = _at(values.following, before, moves)
            if (done := (moves & 0xF0 == events.SPLIT_CARD) & (before != NO_HAND)).any():
                earlier.append(np.array([rounds[done], before[done]]))

            drawing = rounds.compress(self._coming(rounds) & 0xF0 == events.TO_PLAYER)
            before, others = hands.take(drawing), np.maximum(self._unseen.take(drawing) - 1, 1)
            chance = (1 - self._chance_in_the_hole(drawing)) / others  # with no peek, 1 / unseen
            cards = self._see(drawing, _at(values.player, before, self._up.take(drawing)), chance)
            hands[drawing] = _at(values.following, before, cards)
        return np.hstack(earlier)

    def _play_croupier(self, rounds: Counts, earlier: Counts) -> None:
        table, croupiers = self._values.croupier, self._croupiers
        split, hands = earlier[0], earlier[1]
        while (rounds := rounds.compress(self._coming(rounds) & 0xF0 == events.TO_CROUPIER)).size:
            before = croupiers.take(rounds)
            values = _at(table, self._hands.take(rounds), before)
            values[self._insured.take(rounds), TEN] += _INSURANCE
            rows = np.searchsorted(rounds[:-1], split)
            drawn = rounds.take(rows) == split
            np.add.at(values, rows[drawn], _at(table, hands[drawn], before[rows[drawn]]))

            cards = self._see(rounds, values, self._chance_in_the_hole(rounds))
            croupiers[rounds] = _at(self._values.following, before, cards)
            self._peeked[:] = self._insured[:] = False  # only the hole card is special

    def _chance_in_the_hole(self, rounds: Counts) -> Floats:
        """Return the chance that one unseen card is the hole card, unless a peek ruled it out."""
        needed = _at(self._pools, rounds, ACE + TEN - self._up.take(rounds))
        possible = self._unseen.take(rounds) - needed * self._peeked.take(rounds)
        chances: Floats = 1 / np.maximum(possible, 1)
        return chances

    def _see(self, rounds: Counts, values: Values, chance: Floats) -> NDArray[np.uint8]:
        """Add the luck of the next card of these rounds, and return that card's event.

        Each unseen card had `chance` of coming next. A card that was ruled out has the value zero.
        """
        cards, unseen = self._coming(rounds), self._unseen.take(rounds)
        kinds, weighted = _KIND.take(cards), values * self._pools.take(rounds, axis=0)
        mean = (weighted @ _ONES) * chance
        luck = _at(values, np.arange(len(rounds)), kinds) - mean
        variance = ((weighted * values) @ _ONES) * chance - mean**2
        counts = unseen > 1  # the last card is no surprise, and any others are discards
        self._add(rounds, luck * counts, variance * counts)

        self._pools.ravel()[rounds * KINDS + kinds] -= 1
        self._unseen[rounds] = unseen - 1
        self._next_event[rounds] += 1
        return cards

    def _add(self, rounds: Counts, luck: Floats, variance: Floats) -> None:
        self._luck[rounds] += luck
        self._spread[rounds] += (luck**2 + 2 * variance) / 3

    def _coming(self, rounds: Counts) -> NDArray[np.uint8]:
        return self._log.take(self._next_event.take(rounds))


def _at(table: NDArray[_Entry], rows: Counts, columns: Integers) -> NDArray[_Entry]:
    """Return `table[rows, columns]`, several times more quickly than indexing does."""
    places: Counts = rows * table.shape[1] + columns
    return table.reshape(-1, *table.shape[2:]).take(places, axis=0)
