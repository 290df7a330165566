"""A whole turn's views as arrays, each with a row for every waiting game."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import events
from .actions import CODES, SPLIT
from .arrays import Counts, Mask, count_in_rows
from .cards import RANKS, SUITS, VALUES
from .offers import NOTHING, offers_of
from .rules import CHIP
from .turn import UNSEEN_WIDTH, BatchInfo, Turn

_VALUES = np.array([*VALUES.values(), 0])
_EVENT_KINDS = events.NO_WINNER + 2  # the last stands for all the higher ones


class ViewArrays:
    """The views of many games at once, as NumPy arrays with a row for each game.

    The attributes mean the same as those of `View`, but ranks are indexes into `RANKS`.
    """

    def __init__(self, batch: BatchInfo, turn: Turn) -> None:
        self._batch = batch
        self._games = np.frombuffer(turn.games, np.uint32).astype(np.intp)
        self._logs = np.frombuffer(turn.logs, np.uint8).reshape(turn.size, turn.log_width)
        self._unseen = np.asarray(memoryview(turn.unseen_counts())).reshape(-1, UNSEEN_WIDTH)
        self._cards_left = np.frombuffer(turn.cards_left, np.uint16)
        self.deck: Counts = self._games + batch.first_deck
        self.total: Counts = np.frombuffer(turn.totals, np.uint8).astype(np.intp)
        self.soft = np.frombuffer(turn.soft, np.bool_)
        self.up_rank: Counts = np.frombuffer(turn.up_ranks, np.uint8).astype(np.intp)
        self.up_value: Counts = _VALUES[self.up_rank]
        self._pots, self._offers = turn.pots, turn.offers
        self.rules = batch.rules

    def __len__(self) -> int:
        return len(self._games)

    @cached_property
    def unseen(self) -> Counts:
        """How many cards have not been shown, with a column for each rank."""
        return self._unseen[:, : len(RANKS)].astype(np.intp)

    @property
    def hand(self) -> Counts:
        """How many cards of each rank are in the hand in play."""
        return _count_events(self.current_hand())[:, events.TO_PLAYER :][:, : len(RANKS)]

    @cached_property
    def actions(self) -> Mask:
        """Whether each action is on offer, in columns: stand, hit, then any others by code."""
        actions, offers = self.rules.spec.actions, np.frombuffer(self._offers, np.uint8)
        if not self._offers:
            offers = np.where(self.total, offers_of(actions), NOTHING).astype(np.uint8)
        bits = np.array(sorted(1 << CODES[action] for action in actions), np.uint8)
        on_offer: Mask = (bits[:, np.newaxis] & offers).T > 0
        return on_offer

    @property
    def splits(self) -> Counts:
        splits: Counts = np.count_nonzero(self.current_round() == events.MOVE + SPLIT, axis=1)
        return splits

    @cached_property
    def pot(self) -> NDArray[Any] | None:
        """The player's money, or None without bets. It is integer unless the rules pay halves."""
        if not self._pots:
            return None
        pots, scale = np.frombuffer(self._pots, np.int64), self.rules.spec.score_scale
        return pots if scale == 1 else pots / scale

    @property
    def cards_left(self) -> Counts:
        return self._cards_left.astype(np.intp)

    @property
    def packs(self) -> Counts:
        contents = np.frombuffer(self._batch.contents, np.uint16).reshape(-1, len(RANKS))
        counts = contents.take(self._games, axis=0).T.astype(np.intp, order="C")
        packs: Counts = counts[0] // SUITS
        return np.where((counts == packs * SUITS).all(axis=0), packs, 0)

    @property
    def score(self) -> Counts:
        """The rounds won so far, with a column for the player and one for the croupier."""
        return np.column_stack([*map(self._count, (events.PLAYER_WINS, events.CROUPIER_WINS))])

    @property
    def bet(self) -> Counts | None:
        if not (self.pot is not None and self.total.all()):
            return None
        digits = self.current_round()[:, : events.BET_LENGTH] - events.BET_DIGIT
        bets: Counts = CHIP * (digits @ 128 ** np.arange(events.BET_LENGTH)[::-1])
        return bets

    def current_round(self) -> NDArray[np.uint8]:
        """Return the events of the round in play, padded with zeros."""
        return self._current_round

    def current_hand(self) -> NDArray[np.uint8]:
        """Return the round's events, with zeros in place of all but the hand in play's cards."""
        shown = self.current_round()
        kinds, places = shown & 0xF0, np.arange(shown.shape[1])
        start = ((kinds == events.SPLIT_CARD) * places).max(axis=1, initial=0, keepdims=True)
        is_held = (places >= start) & ((kinds == events.TO_PLAYER) | (kinds == events.SPLIT_CARD))
        cards: NDArray[np.uint8] = (shown & 0x0F | events.TO_PLAYER) * is_held
        return cards

    def dice(self, sides: int) -> Counts:
        """Draw a number below `sides` for each game, fixed by the key, the deck and the moment."""
        moment = (self.deck << 16 | self._log_sizes).astype(np.uint64)
        mixed = moment + np.uint64(int.from_bytes(self._batch.key[:8]))
        for multiplier in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
            mixed *= np.uint64(multiplier)  # SplitMix64's constants
            mixed ^= mixed >> np.uint64(31)
        return (mixed % np.uint64(sides)).astype(np.intp)

    def _count(self, event: int) -> Counts:
        return count_in_rows(self._logs, event).astype(np.intp)

    @cached_property
    def _log_sizes(self) -> Counts:
        return self._logs.shape[1] - self._count(0)

    @cached_property
    def _current_round(self) -> NDArray[np.uint8]:
        width = self._logs.shape[1]
        ends = self._logs & 0xF0 == events.PLAYER_WINS
        start = (ends * np.arange(1, width + 1, dtype=np.min_scalar_type(width))).max(
            axis=1, initial=0
        )
        places = start[:, np.newaxis] + np.arange((self._log_sizes - start).max())
        found = np.take_along_axis(self._logs, np.minimum(places, width - 1), axis=1)
        return np.where(places < width, found, np.uint8(0))


def _count_events(logs: NDArray[np.uint8]) -> Counts:
    slots = np.minimum(logs, _EVENT_KINDS - 1) + np.arange(len(logs))[:, np.newaxis] * _EVENT_KINDS
    counts = np.bincount(slots.ravel(), minlength=len(logs) * _EVENT_KINDS)
    return counts.reshape(len(logs), _EVENT_KINDS)
