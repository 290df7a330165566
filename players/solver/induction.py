"""Backward induction over every set of unseen cards.

Nobody looks at the hole card until the player is done, so it may be treated as drawn then. What
any position is worth is thus an average, over the next card, of positions with one card fewer.

Only a card's value matters, so a set is ten counts: aces, twos and so on up to tens. The sets are
numbered with those counts as digits, the tens' the highest, and solved in that order, so all that
a set needs is already solved. Sets that differ only in their tens share a *slot* of memory: each
is the last to read the one before it, and then takes its place.
"""

from math import prod
from typing import NamedTuple

import numpy as np
from numba import njit

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Counts
from bj_bench.engine.cards import BLACKJACK
from bj_bench.engine.odds.draws import BUST, PIPS
from bj_bench.engine.rules import CARDS_IN_A_DEAL, CROUPIER_STANDS_ON

from ..custom.network import HANDS
from .problem import Singles, Solution, Strategy
from .states import FINISHED, ONE_CARD, PLAYER, Indexes, after_each_card, croupier_hands, stretches

_CARDS = len(ONE_CARD)
_TOTALS = np.array([total for total, _ in HANDS])
_TWO_CARDS = after_each_card(ONE_CARD, PLAYER)
_AT_21, _AT_BUST = len(HANDS) * _CARDS, (len(HANDS) + 1) * _CARDS  # in a player's table
_TIE = 1e-6  # single precision cannot tell a smaller chance from none

# The columns for a croupier's hand: the wins to come after this round, the chance that the cards
# run out, and the chances that the finished hand loses to 17 or less, to 18, to 19 and to 20.
_LATER, _RUNS_OUT, _LOSES = range(3)
_STANDING = np.arange(CROUPIER_STANDS_ON, BLACKJACK)
_COLUMNS = _LOSES + len(_STANDING)
_ONCE_FINISHED = np.array(
    [[0, 0, *((total == BUST) | (total < _STANDING))] for total, _ in FINISHED], np.float32
).ravel()

_compiled = njit(error_model="numpy")  # which has no check for division by zero


class _Worth(NamedTuple):
    """What positions are worth. Each slot has a row, which holds a flattened table."""

    player: Singles  # for each of `PLAYER` and each up card
    this_round: Singles  # the same without the later rounds, if the strategy needs it
    croupier: Singles  # for each hand, the columns above
    two_cards: Singles  # for each of `PLAYER`, with the up card still to come
    one_card: Singles
    no_cards: Singles


class _Plan(NamedTuple):
    """The rules and the strategy, in a form that compiled code can read."""

    player_draws: Indexes
    croupier_draws: Indexes
    hurdles: Singles  # what a hit must gain to be taken, for each hand and up card
    this_round_only: bool
    compares: bool  # whether the hands are compared if the cards run out


class _Unseen(NamedTuple):
    """The set of unseen cards that is being solved."""

    slot: int
    size: int
    counts: Singles
    smaller: Indexes  # for each value, the slot of the set with one such card fewer


def memory_needed(deck: Counts, rules: Rules, strategy: Strategy) -> int:
    """Return how many bytes the solver's tables take."""
    return sum(map(prod, _shapes(deck, rules, strategy))) * np.float32().nbytes


def solve(deck: Counts, rules: Rules, strategy: Strategy, sets: Counts | None = None) -> Solution:
    """Solve a deck of these ten counts. `sets` has a row for each non-empty set to ask about."""
    strides = np.cumprod([1, *(deck[:-1] + 1)])
    numbers = np.zeros(0, int) if sets is None else sets @ strides
    asked, order = np.unique(numbers, return_inverse=True)
    gains = np.zeros((len(asked), len(HANDS) * _CARDS), np.float32)
    worth = _Worth(*(np.zeros(shape, np.float32) for shape in _shapes(deck, rules, strategy)))
    worth.croupier[0, _RUNS_OUT::_COLUMNS] = 1  # of the empty set
    worth.croupier[:, -len(_ONCE_FINISHED) :] = _ONCE_FINISHED
    _solve_every_set(deck, strides, worth, _plan(rules, strategy), asked, gains)
    return Solution(float(worth.no_cards[-1]), gains[order].reshape(-1, len(HANDS), _CARDS))


def _shapes(deck: Counts, rules: Rules, strategy: Strategy) -> list[tuple[int, ...]]:
    """Return the shapes of the arrays in `_Worth`."""
    slots = prod((deck[:-1] + 1).tolist())
    return [
        (slots, len(PLAYER) * _CARDS),
        (slots * strategy.this_round_only, len(PLAYER) * _CARDS),
        (slots, len(croupier_hands(rules) + FINISHED) * _COLUMNS),
        (slots, len(PLAYER)),
        (slots, _CARDS),
        (slots,),
    ]


def _plan(rules: Rules, strategy: Strategy) -> _Plan:
    hurdles = np.full((len(HANDS), _CARDS), _TIE * strategy.this_round_only, np.float32)
    if strategy.chart is not None:
        hurdles[:] = np.where(strategy.chart, -np.inf, np.inf)
    croupier = croupier_hands(rules)
    return _Plan(
        player_draws=stretches(after_each_card(HANDS, PLAYER), _CARDS),
        croupier_draws=stretches(after_each_card(croupier, croupier + FINISHED), _COLUMNS),
        hurdles=hurdles.ravel(),
        this_round_only=strategy.this_round_only,
        compares=rules.out_of_cards == "compare",
    )


@_compiled
def _solve_every_set(
    deck: Counts, strides: Counts, worth: _Worth, plan: _Plan, asked: Counts, gains: Singles
) -> None:
    counts, smaller = np.zeros(_CARDS, np.float32), np.zeros(_CARDS, np.uintp)
    scratch = np.zeros((4, len(plan.hurdles)), np.float32)
    hit, stand, hit_now, stand_now = scratch[0], scratch[1], scratch[2], scratch[3]
    croupier = np.zeros(worth.croupier.shape[1] - len(_ONCE_FINISHED), np.float32)

    size = answered = 0
    for number in range(1, strides[-1] * (deck[-1] + 1)):
        card = 0
        while counts[card] == deck[card]:  # carry, as in counting
            size, counts[card] = size - deck[card], 0
            card += 1
        size, counts[card] = size + 1, counts[card] + 1
        slot = number % strides[-1]
        for card in range(_CARDS):
            smaller[card] = slot - strides[card] * (card < _CARDS - 1 and counts[card] > 0)
        unseen = _Unseen(slot, size, counts, smaller)

        # Each step reads the slot's last set before it overwrites that.
        after_hole_card = _deal(worth, unseen)
        _draw(worth.croupier, plan.croupier_draws, unseen, croupier)
        _keep_croupier(worth, unseen, croupier)
        _stand(croupier, plan, unseen, stand_now, stand)
        _draw(worth.player, plan.player_draws, unseen, hit)
        if plan.this_round_only:
            _draw(worth.this_round, plan.player_draws, unseen, hit_now)
            _choose(worth.this_round, plan, unseen, hit_now, stand_now, hit_now, stand_now, 0)
            _choose(worth.player, plan, unseen, hit_now, stand_now, hit, stand, after_hole_card)
        else:
            _choose(worth.player, plan, unseen, hit, stand, hit, stand, after_hole_card)

        if answered < len(asked) and asked[answered] == number:
            for at in range(len(hit)):
                gains[answered, at] = hit[at] - stand[at]
            answered += 1


@_compiled
def _draw(table: Singles, draws: Indexes, unseen: _Unseen, averages: Singles) -> None:
    """Average each hand's entries over the next card."""
    averages.fill(0)
    for row in range(len(draws)):
        card, start, following, length = draws[row, 0], draws[row, 1], draws[row, 2], draws[row, 3]
        count, slot = unseen.counts[card], unseen.smaller[card]
        if count:
            for step in range(length):
                averages[start + step] += count * table[slot, following + step]
    for at in range(len(averages)):
        averages[at] /= np.float32(unseen.size)


@_compiled
def _deal(worth: _Worth, unseen: _Unseen) -> float:
    """Value each stage of a deal from this set. Return what it is worth less any one card."""
    slot, size, counts, smaller = unseen
    undealt = less_one = 0.0
    for card in range(_CARDS):
        undealt += counts[card] * worth.one_card[smaller[card], card]
        less_one += counts[card] * worth.no_cards[smaller[card]]
    worth.no_cards[slot] = undealt / size if size >= CARDS_IN_A_DEAL else 0
    for first in range(_CARDS):
        total = np.float32(0)
        for card in range(_CARDS):
            total += counts[card] * worth.two_cards[smaller[card], _TWO_CARDS[first, card]]
        worth.one_card[slot, first] = total / size
    for hand in range(worth.two_cards.shape[1]):
        total = np.float32(0)
        for card in range(_CARDS):
            total += counts[card] * worth.player[smaller[card], hand * _CARDS + card]
        worth.two_cards[slot, hand] = total / size
    return less_one / size


@_compiled
def _keep_croupier(worth: _Worth, unseen: _Unseen, drawing: Singles) -> None:
    """Store the hands that draw. Once a hand is finished, the next deal is from this set."""
    for at in range(len(drawing)):
        worth.croupier[unseen.slot, at] = drawing[at]
    for at in range(len(drawing), worth.croupier.shape[1], _COLUMNS):
        worth.croupier[unseen.slot, at + _LATER] = worth.no_cards[unseen.slot]


@_compiled
def _stand(croupier: Singles, plan: _Plan, unseen: _Unseen, now: Singles, in_all: Singles) -> None:
    """Work out what standing is worth for each hand and up card: in this round, and in all."""
    for up in range(_CARDS):
        later, runs_out = croupier[up * _COLUMNS + _LATER], croupier[up * _COLUMNS + _RUNS_OUT]
        reached = _total_with_every_card(up, unseen) if runs_out and plan.compares else BUST
        for hand, total in enumerate(_TOTALS):
            chance = croupier[up * _COLUMNS + _LOSES + max(total - CROUPIER_STANDS_ON, 0)]
            if total > reached:
                chance += runs_out
            now[hand * _CARDS + up], in_all[hand * _CARDS + up] = chance, chance + later


@_compiled
def _total_with_every_card(up: int, unseen: _Unseen) -> int:
    pips = int(PIPS[up])
    for card in range(_CARDS):
        pips += PIPS[card] * int(unseen.counts[card])
    has_ace = up == 0 or unseen.counts[0] > 0
    return pips + 10 if has_ace and pips + 10 <= BLACKJACK else pips


@_compiled
def _choose(
    table: Singles,
    plan: _Plan,
    unseen: _Unseen,
    for_hitting: Singles,
    for_standing: Singles,
    hit: Singles,
    stand: Singles,
    after_hole_card: float,
) -> None:
    """Store the worth of `hit` or of `stand`, choosing by `for_hitting` and `for_standing`."""
    slot, can_draw = unseen.slot, unseen.size > 1  # one card is the hole card
    for at in range(len(hit)):
        hits = can_draw & (for_hitting[at] - for_standing[at] > plan.hurdles[at])
        table[slot, at] = hits * hit[at] + (not hits) * stand[at]  # quicker than a branch
    for up in range(_CARDS):
        table[slot, _AT_21 + up], table[slot, _AT_BUST + up] = after_hole_card + 1, after_hole_card
