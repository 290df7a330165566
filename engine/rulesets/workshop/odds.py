"""What hitting and standing are worth, by an exact search of the round over the unseen cards.

Nobody looks at the hole card until the player is done, so it may be treated as drawn then.
"""

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Counts, Floats
from ...cards import BLACKJACK, add_card
from ...errors import InputError
from ...odds.croupier import Endings
from ...odds.draws import BUST, CARD_VALUES, PIPS, by_value, player_draws
from ...odds.values import ActionValues
from ...rules import CROUPIER_STANDS_ON
from ...view import View

_ENOUGH_FOR_A_ROUND = BLACKJACK + CROUPIER_STANDS_ON  # a sum of card values, with an ace as 1
_FINAL_TOTALS = np.arange(CROUPIER_STANDS_ON, BUST + 1)[:, np.newaxis]


def chances_of_winning(view: View, later: ArrayLike | None) -> ActionValues:
    unseen, worth = by_value(list(view.unseen.values())), _checked(later)
    draws = player_draws(view.total, view.soft)

    # Every hand below 21 that the player could reach, and the pool of cards that it leaves unseen.
    hands = draws.within(unseen)
    hands = hands[draws.sizes[hands] < unseen.sum()]
    pools = unseen - draws.cards.take(hands, axis=0)
    sizes = pools.sum(axis=1)

    endings = Endings(add_card(0, False, view.up_value), pools, view.rules)
    standing = _chance_of_winning(draws.totals[hands], endings)
    if view.rules.out_of_cards == "compare" and unseen @ PIPS < _ENOUGH_FOR_A_ROUND:
        totals, chances = endings.running_out()
        standing += chances * (totals < draws.totals[hands])
    standing += _later_after_standing(pools, sizes, endings, worth)

    # A draw either ends the round, at 21 or over, or leads to a larger hand.
    chances, next_hands = pools / sizes[:, np.newaxis], draws.next_rows.take(hands, axis=0)
    ending = _later_after_a_last_draw(pools, sizes, worth)
    ending += draws.next_totals.take(hands, axis=0) == BLACKJACK
    hitting = np.einsum("hv,hv,hv->h", chances, ending, next_hands < 0)
    hitting[sizes == 1] = -np.inf  # only the hole card is left
    hitting = draws.work_back(hands, chances, hitting, standing)
    return ActionValues(float(hitting[0]), float(standing[0]))


def _chance_of_winning(totals: Counts, endings: Endings) -> Floats:
    """Return the chance that each of the player's totals beats the croupier's finished hand."""
    beaten = (_FINAL_TOTALS == BUST) | (totals > _FINAL_TOTALS)
    wins: Floats = (((endings.totals == _FINAL_TOTALS) @ endings.chances) * beaten).sum(axis=0)
    return wins


def _later_after_standing(pools: Counts, sizes: Counts, endings: Endings, worth: Floats) -> Floats:
    """Return each pool's worth in later rounds, once the croupier has drawn from it."""
    every_pool, drawn = np.arange(len(pools)), np.arange(endings.sizes.max(initial=0) + 1)
    # Only these rows can apply: the first if no card goes, the next if one does, and so on.
    gone = sizes[0] - sizes
    rows = worth.take(sizes[0] - np.arange(gone[-1] + len(drawn)), axis=0, mode="clip")

    chance_of_size = (drawn[:, np.newaxis] == endings.sizes) @ endings.chances
    whole = (rows @ pools.T)[drawn[:, np.newaxis] + gone, every_pool]
    player_took = np.arange(gone[-1] + 1)[:, np.newaxis]
    taken = (rows @ endings.cards.T)[player_took + endings.sizes, np.arange(len(endings.cards))]
    later: Floats = (chance_of_size * whole).sum(axis=0)
    later -= (taken @ endings.chances)[gone, every_pool]
    return later


def _later_after_a_last_draw(pools: Counts, sizes: Counts, worth: Floats) -> Floats:
    """Return each pool's worth in later rounds, once each value and the hole card are gone."""
    row = worth.take(sizes - 2, axis=0, mode="clip")
    with_hole: Floats = (row * pools).sum(axis=1, keepdims=True) - row
    with_hole *= 1 - 1 / np.maximum(sizes - 1, 1)[:, np.newaxis]
    return with_hole


def _checked(later: ArrayLike | None) -> Floats:
    worth = np.zeros((1, len(CARD_VALUES))) if later is None else np.asarray(later, float)
    if worth.shape[1:] != (len(CARD_VALUES),) or not len(worth):
        raise InputError("`later` needs a row of ten numbers for each number of cards left")
    return worth
