"""A whole turn's views as arrays, each with a row for every waiting game."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import events
from bj_bench.engine.cards import RANKS, VALUES
from bj_bench.engine.rules import CHIP
from bj_bench.engine.turn import Sitting, Turn

Numbers = NDArray[np.intp]

_VALUES = np.array([*VALUES.values(), 0])
_EVENT_KINDS = events.NO_WINNER + 2  # the last stands for any digit of a bet


class ViewArrays:
    """The attributes mean what those of `View` do. Ranks are indexes into `RANKS`."""

    def __init__(self, sitting: Sitting, turn: Turn) -> None:
        self._sitting = sitting
        self._games = np.frombuffer(turn.games, np.uint32).astype(np.intp)
        self._logs = np.frombuffer(turn.logs, np.uint8).reshape(turn.size, turn.log_width)
        self.deck: Numbers = self._games + sitting.first_deck
        self.total: Numbers = np.frombuffer(turn.totals, np.uint8).astype(np.intp)
        self.soft = np.frombuffer(turn.soft, np.bool_)
        self.up_rank: Numbers = np.frombuffer(turn.up_ranks, np.uint8).astype(np.intp)
        self.up_value: Numbers = _VALUES[self.up_rank]
        self.pot = np.frombuffer(turn.pots, np.int64) if turn.pots else None
        self.rules = sitting.rules

    def __len__(self) -> int:
        return len(self._games)

    @cached_property
    def unseen(self) -> Numbers:
        """A column for each rank."""
        contents = np.frombuffer(self._sitting.contents, np.uint16).reshape(-1, len(RANKS))
        whole: Numbers = contents[self._games].astype(np.intp)
        unseen = whole - _ranks_shown(self._event_counts)
        if self.rules.betting:
            shuffled_back = self.rules.reshuffle | (unseen.sum(axis=1) <= 0)
            on_the_table = _ranks_shown(_count_events(self.current_round()))
            unseen[shuffled_back] = (whole - on_the_table)[shuffled_back]
        return unseen

    @property
    def hand(self) -> Numbers:
        """How many cards of each rank the player holds."""
        return _count_events(self.current_round())[:, events.TO_PLAYER :][:, : len(RANKS)]

    @property
    def cards_left(self) -> Numbers:
        cards: Numbers = self.unseen.sum(axis=1) - (not self.rules.betting)
        return cards

    @property
    def score(self) -> Numbers:
        """A column for the player, and one for the croupier."""
        return self._event_counts[:, [events.PLAYER_WINS, events.CROUPIER_WINS]]

    @property
    def bet(self) -> Numbers | None:
        if not (self.rules.betting and self.total.all()):
            return None
        digits = self.current_round()[:, : events.BET_LENGTH] - events.BET_DIGIT
        bets: Numbers = CHIP * (digits @ 128 ** np.arange(events.BET_LENGTH)[::-1])
        return bets

    def current_round(self) -> NDArray[np.uint8]:
        """The events of the round in play, padded with zeros."""
        width = self._logs.shape[1]
        ends = self._logs >> 4 == events.PLAYER_WINS >> 4
        start = (ends * np.arange(1, width + 1)).max(axis=1, initial=0)
        places = start[:, np.newaxis] + np.arange((self._log_sizes - start).max())
        found = np.take_along_axis(self._logs, np.minimum(places, width - 1), axis=1)
        return np.where(places < width, found, np.uint8(0))

    def dice(self, sides: int) -> Numbers:
        """A random number below `sides`. It depends on the key, the deck and the moment alone."""
        moment = (self.deck << 16 | self._log_sizes).astype(np.uint64)
        mixed = moment + np.uint64(int.from_bytes(self._sitting.key[:8]))
        for multiplier in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
            mixed *= np.uint64(multiplier)  # SplitMix64's constants
            mixed ^= mixed >> np.uint64(31)
        return (mixed % np.uint64(sides)).astype(np.intp)

    @property
    def _log_sizes(self) -> Numbers:
        return self._logs.shape[1] - self._event_counts[:, 0]

    @cached_property
    def _event_counts(self) -> Numbers:
        return _count_events(self._logs)


def _count_events(logs: NDArray[np.uint8]) -> Numbers:
    slots = np.minimum(logs, _EVENT_KINDS - 1) + np.arange(len(logs))[:, np.newaxis] * _EVENT_KINDS
    counts = np.bincount(slots.ravel(), minlength=len(logs) * _EVENT_KINDS)
    return counts.reshape(len(logs), _EVENT_KINDS)


def _ranks_shown(counts: Numbers) -> Numbers:
    player, croupier = (counts[:, at:] for at in (events.TO_PLAYER, events.TO_CROUPIER))
    return player[:, : len(RANKS)] + croupier[:, : len(RANKS)]
