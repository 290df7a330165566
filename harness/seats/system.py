"""The seat of a chart or a counting system. Neither has code, so neither needs a sandbox."""

import time
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import VALUES, Rules
from bj_bench.engine.actions import DECLINE, INSURE, SPLIT, STAND
from bj_bench.engine.arrays import Counts, Floats, Mask
from bj_bench.engine.cards import BLACKJACK, PACK_SIZE, RANKS
from bj_bench.engine.offers import actions_in, offers_of
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.table import Moves
from bj_bench.engine.turn import UNSEEN_WIDTH, Turn

from ..entrants.chart_cells import Preferences, cell_for, chosen
from ..entrants.counting import NEVER, System
from .seat import Answers, Seat, SeatContext

_POSITIONS = 2 * BLACKJACK * len(RANKS)  # hard or soft, the total, and the up card
_ALWAYS = STAND + 1  # standing is always on offer, so this many low bits of an offer say nothing


class SystemSeat(Seat):
    """Looks up every answer in arrays. A chart is a system that has no use for its count."""

    reads_logs = False

    def __init__(self, system: System, context: SeatContext) -> None:
        super().__init__(context)
        self._system, self._rules = system, context.batch.rules
        self._tables = _tabulate(system, self._rules)
        asked = {
            "decide": True,
            "bet": system.ramp and self._rules.spec.has_bets,
            "insure": system.insure not in (None, NEVER) and self._rules.spec.has_insurance,
        }
        self.questions = tuple(question for question in asked if asked[question])
        self.counts_cards = bool(system.indices) or len(self.questions) > 1

    def ask(self, turn: Turn) -> Answers:
        began = time.process_time()
        answer = {"decide": self._decide, "bet": self._bet, "insure": self._insure}[turn.question]
        moves = answer(turn)
        self.usage.seconds += time.process_time() - began
        return Answers(moves)

    def _decide(self, turn: Turn) -> Moves:
        columns = turn.soft, turn.totals, turn.up_ranks, turn.offers
        soft, total, up_rank, offers = (np.frombuffer(column, np.uint8) for column in columns)
        places = (soft * BLACKJACK + total).astype(np.uint16) * len(RANKS) + up_rank
        if turn.offers:
            places += (offers >> _ALWAYS) * np.uint16(_POSITIONS)
        else:
            places += (offers_of(self._rules.spec.actions) >> _ALWAYS) * _POSITIONS
        moves = self._tables.moves.take(places)
        if self._system.indices:
            rows = np.flatnonzero(self._tables.has_an_index.take(places))
            starts = self._at_count(self._tables.starts, self._counts(turn, rows))
            moves[rows] = self._tables.moves.take(starts + places.take(rows))
        return moves

    def _bet(self, turn: Turn) -> Moves:
        chips_in_pot = np.frombuffer(turn.pots, np.int64) // (CHIP * self._rules.spec.score_scale)
        units = self._at_count(self._tables.units, self._counts(turn))
        bets: Moves = CHIP * np.minimum(units, chips_in_pot)
        return bets

    def _insure(self, turn: Turn) -> Moves:
        assert self._system.insure is not None
        return np.where(self._counts(turn) >= self._system.insure, INSURE, DECLINE)

    def _at_count(self, table: Counts, counts: Counts) -> Counts:
        return table.take(counts - self._tables.lowest, mode="clip")

    def _counts(self, turn: Turn, rows: Counts | None = None) -> Counts:
        """Return each game's true count, or its running count if the system has a `start`."""
        unseen = np.asarray(memoryview(turn.unseen_counts())).reshape(-1, UNSEEN_WIDTH)
        games = np.frombuffer(turn.games, np.uint32)
        if rows is not None:
            unseen, games = unseen.take(rows, axis=0), games.take(rows)
        # Sums of halves are exact as floats, which NumPy multiplies far more quickly.
        tags_left, cards_left = (self._weights @ unseen.T.astype(np.float32)).astype(float)
        if self._system.start is None:
            counts = -PACK_SIZE * tags_left / np.maximum(cards_left, 1)
        else:
            counts = self._last_counts.take(games) - tags_left
        floors: Counts = np.floor(counts).astype(np.intp)
        return floors

    @cached_property
    def _weights(self) -> NDArray[np.float32]:
        """A row of each rank's tag, and a row of ones."""
        weights = np.ones((2, UNSEEN_WIDTH), np.float32)
        weights[0, : len(RANKS)] = [self._system.tags[value] for value in VALUES.values()]
        return weights

    @cached_property
    def _last_counts(self) -> Floats:
        """Each game's running count once all its cards are seen."""
        contents = np.frombuffer(self._context.batch.contents, np.uint16).reshape(-1, len(RANKS))
        tags_in_all: Floats = contents @ self._weights[0, : len(RANKS)].astype(float)
        return tags_in_all + (self._system.start or 0)


class _Tables(NamedTuple):
    moves: NDArray[np.uint8]  # for each version of the chart, each set of offers and each position
    has_an_index: Mask  # for each set of offers and each position
    lowest: int  # the next two have an entry for each count from here. Nothing changes beyond them
    starts: Counts  # where the count's version of the chart begins in `moves`
    units: Counts


@lru_cache(maxsize=16)
def _tabulate(system: System, rules: Rules) -> _Tables:
    indices = sorted({count for each in (system.indices or {}).values() for count in each.values()})
    steps = [0, *indices, *(system.ramp or ())]
    counts = range(min(steps) - 1, max(steps) + 1)
    moves = _moves(system, [counts[0], *indices], rules)
    starts = np.searchsorted(indices, counts, side="right") * moves[0].size
    units = np.minimum([*map(system.units, counts)], rules.max_bet // CHIP)
    return _Tables(moves.ravel(), (moves != moves[0]).any(axis=0).ravel(), counts[0], starts, units)


def _moves(system: System, counts: list[int], rules: Rules) -> NDArray[np.uint8]:
    """Tabulate the move at each of these counts, for each set of offers and each position."""
    charts = [system.chart_at(count, rules) for count in counts]
    distinct: dict[Preferences, int] = {}

    @cache
    def numbered_cells(may_split: bool) -> NDArray[np.intp]:
        cells = (
            cell_for(chart, total, soft, up, may_split=may_split)
            for chart in charts
            for soft in (False, True)
            for total in range(BLACKJACK)
            for up in VALUES.values()
        )
        numbers = [distinct.setdefault(cell, len(distinct)) for cell in cells]
        return np.reshape(numbers, (len(charts), _POSITIONS))

    def moves_given(offers: int) -> NDArray[np.uint8]:
        numbers, offered = numbered_cells(bool(offers >> SPLIT & 1)), actions_in(offers)
        codes = [rules.spec.codes[chosen(cell, offered, rules)] for cell in distinct]
        return np.array(codes, np.uint8)[numbers]

    every_offer = range(1 << STAND, offers_of(rules.spec.actions) + 1, 1 << _ALWAYS)
    return np.stack([*map(moves_given, every_offer)], axis=1)
