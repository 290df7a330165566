"""Luck under the casino rules. A card is judged for its own round alone, times the bet.

A log shows the cards that each round began with, so all the rounds of many games are followed side
by side: the deal, the peek, the player's hands, and the croupier's.
"""

from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ... import events
from ...actions import DECLINE, INSURE
from ...arrays import Counts, Floats, Integers, Mask, row_sums
from ...cards import NO_CARD
from ...decks.array import Decks
from ...history import finished_rounds
from ...luck.levels import KINDS, ONE_CARD, Values
from ...luck.model import LuckModel
from ...luck.tracker import Luck
from ...rules import CHIP, Rules
from .luck_values import ACE, GRAIN, NO_HAND, TEN, card_values

_EVENTS_AT_ONCE = 10 * 2**16  # with more, the arrays leave the processor's cache
_INSURANCE = 1.5 / GRAIN  # the difference between winning and losing insurance

_EVENTS = np.arange(256)
_GROUP = _EVENTS & 0xF0
_IS_PLAYERS, _IS_CROUPIERS = _GROUP == events.TO_PLAYER, _GROUP == events.TO_CROUPIER
_IS_CARD = _IS_PLAYERS | _IS_CROUPIERS
_KIND = np.where(_IS_CARD, np.minimum(_EVENTS & 0x0F, TEN), KINDS)
_IS_MOVE = np.isin(_GROUP, (events.MOVE, events.SPLIT_CARD))
_NEITHER_CARD_NOR_TERMS = bytes(np.flatnonzero(~_IS_CARD & (_GROUP != events.TERMS)).tolist())
# Each event's count of each kind, four counts to a word, so that one addition adds all four.
_PACKED = (_KIND[:, np.newaxis] == np.arange(12)).astype(np.uint16).view(np.uint64).T.copy()

Events = NDArray[np.uint8]
_Entry = TypeVar("_Entry", bound=np.generic)


class CasinoLuck(LuckModel):
    def measure(self, logs: Events, decks: Decks, rules: Rules, metric: str) -> Luck:
        shoes = decks.rank_counts() @ ONE_CARD[np.minimum(np.arange(NO_CARD), TEN)]
        luck, at_once = np.zeros((2, len(decks))), _EVENTS_AT_ONCE // max(logs.shape[1], 1)
        for start in range(0, len(decks), at_once):
            games = slice(start, start + at_once)
            luck[:, games] = _Rounds(logs[games], shoes[games], rules).follow()
        return Luck(*luck)


class _Rounds:
    """Every round of some games. Each array has an entry for every round."""

    def __init__(self, logs: Events, shoes: Values, rules: Rules) -> None:
        width = np.count_nonzero(logs.max(axis=0)) + 1  # a zero ends each log
        self._log = np.pad(logs[:, : width - 1], ((0, 0), (0, 1))).ravel()
        starts = np.flatnonzero(self._log == events.terms_event(rules))
        self._rules, self._values, self._game_count = rules, card_values(rules), len(logs)
        self._games, self._next_event = starts // width, starts + 1

        high, middle, low = (self._log.take(starts - back) & 0x7F for back in (3, 2, 1))
        self._bets = CHIP * (high * 2.0**14 + middle * 2.0**7 + low)
        self._pools = shoes.take(self._games, axis=0)
        if not rules.reshuffle:
            self._pools -= self._shown_before()
        self._unseen = row_sums(self._pools).astype(float)
        self._luck, self._spread = np.zeros((2, len(starts)))  # the spread is tripled until the end
        self._peeked = np.zeros(len(starts), np.bool_)

    def follow(self) -> Floats:
        """Return two rows: each game's luck, and its spread."""
        self._deal()
        rounds = self._peek() if self._rules.peek else np.arange(len(self._games))
        self._play_croupier(rounds, self._play_hands(rounds))
        stakes = self._bets * GRAIN
        by_round = self._luck * stakes, self._spread * stakes**2 / 3
        return np.array([np.bincount(self._games, each, self._game_count) for each in by_round])

    def _shown_before(self) -> NDArray[np.uint16]:
        """Count, for each round, the cards of each kind shown earlier in its game."""
        cards = np.frombuffer(self._log.tobytes().translate(None, _NEITHER_CARD_NOR_TERMS), "u1")
        starts, cards = np.flatnonzero(cards >= events.TERMS), cards.astype(np.intp)
        totals = np.column_stack([each.take(cards).cumsum().take(starts) for each in _PACKED])
        firsts = np.flatnonzero(np.diff(self._games, prepend=-1))
        totals -= totals[firsts].repeat(np.diff(firsts, append=len(starts)), axis=0)
        return totals.view(np.uint16)[:, :KINDS]

    def _deal(self) -> None:
        """Follow the three cards that are dealt face up, and any answer about insurance."""
        values, following = self._values, self._values.following
        first, up, second, answers = (self._log[at:].take(self._next_event) for at in range(4))
        firsts, self._up, seconds = map(_KIND.take, (first, up, second))
        # Every round has these cards, so whole arrays serve, where `_see` would pick out rows.
        rows = np.arange(len(firsts)) * KINDS
        for kinds, table, by in (
            (firsts, values.first, np.zeros_like(firsts)),
            (self._up, values.up, firsts),
            (seconds, values.second, firsts * KINDS + self._up),
        ):
            worth, places = table.reshape(-1, KINDS).take(by, axis=0), rows + kinds
            luck, spread = _judge(worth, self._pools, places, 1 / self._unseen)
            self._luck += luck
            self._spread += spread
            np.subtract.at(self._pools.ravel(), places, np.float32(1))
            self._unseen -= 1
        self._croupiers = following[NO_HAND].take(up)
        self._hands = _at(following, following[NO_HAND].take(first), second)

        self._insured = answers == events.MOVE + INSURE
        self._unanswered = (self._up == ACE) & (answers == 0)  # a fault came before the peek
        for at in np.flatnonzero(self._unanswered).tolist():
            self._unanswered[at] = self._could_insure(at)  # if not, the peek came first
        self._next_event += np.uint8(3) + (self._insured | (answers == events.MOVE + DECLINE))

    def _could_insure(self, last_round: int) -> bool:
        """Tell whether the pot could pay for insurance in a game's last, unfinished round."""
        log = self._log.reshape(self._game_count, -1)[self._games[last_round]].tobytes()
        gains = (each.gain or 0 for each in finished_rounds(log.rstrip(b"\0")))
        return bool(self._rules.pot + sum(gains) >= 1.5 * self._bets[last_round])

    def _peek(self) -> Counts:
        """Add the luck of the croupier's peek for a natural. Return the rounds that go on."""
        rounds = np.flatnonzero((self._up == TEN) | (self._up == ACE) & ~self._unanswered)
        up, coming = self._up.take(rounds), self._log.take(self._next_event.take(rounds))
        needed = ACE + TEN - up
        found = _IS_CROUPIERS.take(coming) & (_KIND.take(coming) == needed)
        self._peeked[rounds] = True

        chance = _at(self._pools, rounds, needed) / self._unseen.take(rounds)
        swing = _at(self._values.natural, self._hands.take(rounds), up).astype(float)
        swing += _INSURANCE * self._insured.take(rounds)
        self._luck[rounds] += (luck := (found - chance) * swing)
        self._spread[rounds] += luck**2 + 2 * chance * (1 - chance) * swing**2
        self._insured[:] = False  # the peek has settled the insurance
        return np.delete(np.arange(len(self._bets)), rounds.compress(found))

    def _play_hands(self, rounds: Counts) -> Counts:
        """Follow the player's hands, and leave each round's last hand in `_hands`.

        Return the earlier hands of split rounds as two rows: the rounds, and the hands.
        """
        values, hands, earlier = self._values, self._hands, [np.zeros((2, 0), np.intp)]
        while True:
            rounds, moves = self._read(rounds, _IS_MOVE)
            if not rounds.size:
                return np.hstack(earlier)
            before = hands.take(rounds)
            hands[rounds] = _at(values.following, before, moves)
            if (done := (moves & 0xF0 == events.SPLIT_CARD) & (before != NO_HAND)).any():
                earlier.append(np.array([rounds.compress(done), before.compress(done)]))

            drawing, cards = self._read(rounds, _IS_PLAYERS)
            before, others = hands.take(drawing), np.maximum(self._unseen.take(drawing) - 1, 1)
            chance = (1 - self._chance_in_the_hole(drawing)) / others  # with no peek, 1 / unseen
            self._see(drawing, cards, _at(values.player, before, self._up.take(drawing)), chance)
            hands[drawing] = _at(values.following, before, cards)

    def _play_croupier(self, rounds: Counts, earlier: Counts) -> None:
        table, croupiers = self._values.croupier, self._croupiers
        split, hands = earlier[0], earlier[1]
        for drawn_before in count():
            rounds, cards = self._read(rounds, _IS_CROUPIERS)
            if not rounds.size:
                return
            before = croupiers.take(rounds)
            values = _at(table, self._hands.take(rounds), before)
            rows = np.searchsorted(rounds[:-1], split)
            drawn = rounds.take(rows) == split
            split, hands, rows = split[drawn], hands[drawn], rows[drawn]
            np.add.at(values, rows, _at(table, hands, before[rows]))
            if drawn_before:
                chance = 1 / np.maximum(self._unseen.take(rounds), 1)
            else:  # it is the hole card
                chance = self._chance_in_the_hole(rounds)
                values[np.flatnonzero(self._insured.take(rounds)), TEN] += _INSURANCE
            self._see(rounds, cards, values, chance)
            croupiers[rounds] = _at(self._values.following, before, cards)

    def _chance_in_the_hole(self, rounds: Counts) -> Floats:
        """Return the chance that one unseen card is the hole card, unless a peek ruled it out."""
        needed = _at(self._pools, rounds, ACE + TEN - self._up.take(rounds))
        possible = self._unseen.take(rounds) - needed * self._peeked.take(rounds)
        chances: Floats = 1 / np.maximum(possible, 1)
        return chances

    def _read(self, rounds: Counts, wanted: Mask) -> tuple[Counts, Events]:
        """Move past each round's next event if it is `wanted`. Return those rounds and events."""
        places = self._next_event.take(rounds)
        coming = self._log.take(places)
        found = np.flatnonzero(wanted.take(coming))
        rounds = rounds.take(found)
        self._next_event[rounds] = places.take(found) + 1
        return rounds, coming.take(found)

    def _see(self, rounds: Counts, cards: Events, values: Values, chance: Floats) -> None:
        """Add the luck of one more card in each of these rounds."""
        kinds, unseen = _KIND.take(cards), self._unseen.take(rounds)
        places = np.arange(0, len(rounds) * KINDS, KINDS) + kinds
        luck, spread = _judge(values, self._pools.take(rounds, axis=0), places, chance)
        last = np.flatnonzero(unseen <= 1)  # which is no surprise, and any others are discards
        luck[last] = spread[last] = 0
        np.add.at(self._luck, rounds, luck)
        np.add.at(self._spread, rounds, spread)
        np.subtract.at(self._pools.ravel(), rounds * KINDS + kinds, np.float32(1))
        self._unseen[rounds] = unseen - 1


def _judge(values: Values, pools: Values, places: Counts, chance: Floats) -> tuple[Floats, Floats]:
    """Return the luck of the cards at these places of `values`, and three times its spread.

    Each card of a pool had `chance` of coming. A card that was ruled out has the value zero.
    """
    weighted = values * pools
    mean: Floats = row_sums(weighted) * chance
    luck: Floats = values.take(places) - mean
    weighted *= values
    return luck, luck**2 + 2 * (row_sums(weighted) * chance - mean**2)


def _at(table: NDArray[_Entry], rows: Counts, columns: Integers) -> NDArray[_Entry]:
    """Return `table[rows, columns]`, several times more quickly than indexing does."""
    places: Counts = rows * table.shape[1] + columns
    return table.reshape(-1, *table.shape[2:]).take(places, axis=0)
