"""Finding the changes to a player's chart that would clearly gain.

A change applies to a block of the chart, and is judged on every decision in that block. It must
gain with the best play afterwards, and also if the player goes on as it does now.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from bj_bench.engine import VALUES
from bj_bench.engine.arrays import Counts, Floats, Mask
from bj_bench.engine.cards import BLACKJACK, add_card

from ..stats.special import special
from .decisions import Decision
from .mistakes import describe

_CHANCE = 0.001  # that noise makes one change look clear; it is small because many are tried
_FEWEST_DECKS = 5
_CLOSE_CALL = 0.005  # a change must gain more each time, as a share of a win or of the bet
_ACE = VALUES["A"]
_END_OF_DECK = 9  # with so few cards left, a change that fails elsewhere may gain
_MOVES = "hit", "stand", "double", "split", "surrender", "insure", "decline"
_HIT, _STAND, _DOUBLE, _SPLIT = range(4)
_EXTRA_CARDS = np.array([0.6, 0, 0.6, 2.7, -0.7, 0, 0])  # about what each move uses, over standing


@dataclass(frozen=True)
class Habit:
    """One change to make: in these hands, where the player now does `action`, do `better`."""

    description: str  # such as "hits hard 12 against 2 to 6, where standing is better"
    cost: float  # of the times that `better` was worth more, in the metric, for each deck
    mistakes: int  # how often `better` was worth more
    times: int  # how often the player did this, rightly or wrongly
    action: str  # an action, "insure", "decline" or "bet"
    better: str  # to be done only where it is on offer; for a bet, it is "minimum"
    totals: list[int]  # empty for insurance and bets, which apply to any hand
    soft: bool
    up_values: list[int]  # with the ace as 11; empty for bets
    most_cards_left: int | None
    gain: float  # for each deck, with the times that the change would lose counted in


def least_gain(decks: Counts, gains: Floats, stakes: Floats, chance: float = _CHANCE) -> float:
    """Return a lower bound on the sum of some gains. Those from one deck count as one sample."""
    gains, stakes = (np.bincount(decks, each).astype(float) for each in (gains, stakes))
    if (size := np.count_nonzero(stakes)) < _FEWEST_DECKS or gains.sum() <= 0:
        return -np.inf
    scatter = np.square(gains - stakes * gains.sum() / stakes.sum()).sum()
    margin = special().stdtrit(size - 1, 1 - chance) * np.sqrt(scatter * size / (size - 1))
    return float(gains.sum() - margin)


def clear_changes(games: list[list[Decision]]) -> Iterator[Habit]:
    """Yield the changes that clearly gain, given each game's decisions. No two overlap."""
    if not any(games):
        return
    sample = _Sample(games)
    taken = np.zeros(len(sample.decks), bool)
    for change in sorted(sample.promising(), key=lambda change: -change.least):
        if not taken[change.rows].any():
            gains = sample.gains_as_it_plays(change)
            if sample.least(change.rows, gains) > 0:
                taken[change.rows] = True
                yield sample.habit(change, gains)


class _Change(NamedTuple):
    rows: Counts  # the decisions that it would alter, which all made the same move
    better: int
    most_cards_left: int | None
    least: float  # that it gains, with the best play afterwards


class _Sample:
    """A player's decisions as arrays. Values are for each unit of the stake."""

    def __init__(self, games: list[list[Decision]]) -> None:
        decisions = [each for game in games for each in game]
        views = [each.view for each in decisions]
        self._games, self._spec = len(games), views[0].rules.spec
        self.decks = np.repeat(np.arange(len(games)), [*map(len, games)])
        self._totals, self._soft, self._ups, self._sizes, self._left = np.array(
            [
                (view.total, view.soft, view.up_value, len(view.hand), view.cards_left)
                if view.actions
                else (0, False, _ACE, 0, view.cards_left)
                for view in views
            ]
        ).T
        self._was_split = np.array([view.splits > 0 for view in views])
        self._moves = np.array([_MOVES.index(each.action) for each in decisions])
        self._stakes = np.array([view.bet or 1 for view in views], float)
        values = [[getattr(each.values, move, -np.inf) for move in _MOVES] for each in decisions]
        self._best_play = np.array(values) / self._stakes[:, np.newaxis]

        # Each card that a move uses is one fewer on which to make mistakes in later rounds.
        cards = sum(game[0].view.cards_left for game in games if game)
        lost = sum(each.cost for each in decisions) / self._stakes.mean()
        saved = 0 if views[0].rules.reshuffle else lost / cards
        self._values = self._best_play + saved * _EXTRA_CARDS

    def least(self, rows: Counts, gains: Floats) -> float:
        stakes = self._stakes[rows]
        return least_gain(self.decks[rows], (gains - _CLOSE_CALL) * stakes, stakes)

    def promising(self) -> Iterator[_Change]:
        """Yield every change that clearly gains with the best play afterwards."""
        alike = defaultdict(list)
        for row, better in np.argwhere(np.isfinite(self._best_play)).tolist():
            alike[self._moves[row], better, self._soft[row]].append(row)
        limits = [None] if self._spec.has_offers else [None, _END_OF_DECK]
        for ((move, better, _), all_rows), limit in product(alike.items(), limits):
            rows = np.array(all_rows)[self._within(limit)[all_rows]]
            gains = self._best_play[rows, better] - self._best_play[rows, move]
            for block in self._blocks(rows, gains > _CLOSE_CALL):
                if (least := self.least(rows[block], gains[block])) > 0:
                    yield _Change(rows[block], better, limit, least)

    def gains_as_it_plays(self, change: _Change) -> Floats:
        """Return the gain at each decision, with the player's later mistakes in that hand."""
        rows, moves = change.rows, self._moves.copy()
        moves[rows] = change.better
        later = self._later_costs(moves, self._within(change.most_cards_left))
        values = self._values[rows] - later[rows]
        gains: Floats = values[:, change.better] - values[:, self._moves[rows[0]]]
        if self._moves[rows[0]] == _SPLIT:
            gains[self._was_split[rows]] = 0  # the first split's value includes the later ones
        return gains

    def habit(self, change: _Change, gains: Floats) -> Habit:
        rows, better, limit, _ = change
        move, soft = self._moves[rows[0]], bool(self._soft[rows[0]])
        costs = np.maximum(self._best_play[rows, better] - self._best_play[rows, move], 0)
        totals, ups = _spanned(self._totals[rows]), _spanned(self._ups[rows])
        if _SPLIT in (move, better):
            totals = totals[::2]
        fields = _MOVES[move], _MOVES[better], [*filter(None, totals)], soft, ups, limit
        cost, gain = (float(each @ self._stakes[rows]) / self._games for each in (costs, gains))
        return Habit(describe(*fields), cost, int(np.sum(costs > 0)), len(rows), *fields, gain)

    def _within(self, most_cards_left: int | None) -> Mask:
        is_within: Mask = self._left <= (most_cards_left or np.inf)
        return is_within

    def _blocks(self, rows: Counts, is_wrong: Mask) -> Iterator[Mask]:
        """Yield blocks of the chart. Only the casino's chart needs every span of up cards."""
        totals, ups = self._totals[rows], self._ups[rows]
        up_spans = (
            _spans(ups[is_wrong]) if self._spec.has_offers else [(2, 6), (7, _ACE), (2, _ACE)]
        )
        for (low, high), (first, last) in product(_spans(totals[is_wrong]), up_spans):
            yield (low <= totals) & (totals <= high) & (first <= ups) & (ups <= last)

    def _later_costs(self, moves: Counts, typical: Mask) -> Floats:
        """Estimate what the rest of the hand loses after each move, from `typical` decisions."""
        values, own = self._values, self._values[np.arange(len(moves)), moves]
        hands = _number(self._totals, self._soft)

        def chart(figures: Floats | Mask, counted: Mask) -> Floats:
            sums, counts = np.zeros((2, len(_DRAW), _ACE + 1))
            cells = hands[counted], self._ups[counted]
            np.add.at(sums, cells, figures[counted])
            np.add.at(counts, cells, 1)
            means: Floats = sums @ _LIKENESS / np.maximum(counts @ _LIKENESS, 1e-9)
            return means

        plain, after_a_hit = typical & (moves <= _STAND), np.zeros((len(_DRAW), _ACE + 1))
        costs = chart(self._best_play[:, : _STAND + 1].max(axis=1) - own, plain)
        hits = chart(moves == _HIT, plain)
        for _ in range(10):  # hardly any hand takes more cards
            after_a_hit = _DRAW @ (costs + hits * after_a_hit)

        dealt = typical & (self._sizes == 2) & (moves <= _DOUBLE)
        costs = chart(self._best_play[:, : _DOUBLE + 1].max(axis=1) - own, dealt)
        after_a_split = 2 * _DRAW @ (costs + chart(moves == _HIT, dealt) * after_a_hit)

        later = np.zeros(values.shape)
        later[:, _HIT] = after_a_hit[hands, self._ups]
        later[:, _SPLIT] = after_a_split[self._totals // 2, self._ups] * (1 - self._soft)
        return later


def _spans(numbers: Counts) -> list[tuple[int, int]]:
    return list(combinations_with_replacement(np.unique(numbers).tolist(), 2))


def _spanned(numbers: Counts) -> list[int]:
    return list(range(numbers.min(), numbers.max() + 1))


def _number(total: Counts, soft: Counts) -> Counts:
    return total + BLACKJACK * soft


def _draws() -> Floats:
    """Tabulate the chance that one card from a pack turns each hand into each other below 21."""
    chances = np.zeros((2, BLACKJACK, 2, BLACKJACK))
    for soft, total, value in product((False, True), range(2, BLACKJACK), VALUES.values()):
        reached, is_soft = add_card(total, soft, value)
        if reached < BLACKJACK:
            chances[int(soft), total, int(is_soft), reached] += 1 / len(VALUES)
    return chances.reshape(2 * BLACKJACK, -1)


_DRAW = _draws()
# A cell of the chart has few decisions, so it borrows from those of nearby up cards.
_LIKENESS = 0.3 ** np.abs(np.subtract.outer(*[np.arange(_ACE + 1)] * 2))
