"""What hitting and standing are worth, by an exact search of the round over the unseen cards.

Nobody looks at the hole card until the player is done, so it may be treated as drawn then.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bj_bench.engine.betting_odds import hit_and_stand
from bj_bench.engine.cards import BLACKJACK, add_card
from bj_bench.engine.croupier import Endings
from bj_bench.engine.draws import BUST, CARD_VALUES, PIPS, Counts, Floats, by_value, player_draws
from bj_bench.engine.errors import InputError
from bj_bench.engine.rules import CROUPIER_STANDS_ON
from bj_bench.engine.view import Action, View

_ROUNDING = 1e-9
_ENOUGH_FOR_A_ROUND = BLACKJACK + CROUPIER_STANDS_ON  # pips
_FINAL_TOTALS = np.arange(CROUPIER_STANDS_ON, BUST + 1)[:, np.newaxis]


class ActionValues(NamedTuple):
    """What each action is worth, with the best play for the rest of the round."""

    hit: float
    stand: float

    @property
    def best(self) -> Action:
        """The better action. If they are equal, standing."""
        return Action.HIT if self.hit > self.stand + _ROUNDING else Action.STAND


def action_values(view: View, later: ArrayLike | None = None) -> ActionValues:
    """The chance of winning this round by hitting, and by standing, plus any later wins.

    Under the betting rules, it is the gain for each unit bet.

    Args:
        later: An estimate of the wins to come after this round. Row n has ten columns, for aces,
            twos and so on up to ten-valued cards: the wins that each such card is worth when n
            cards remain. The last row serves for any larger n too.

    >>> from bj_bench.engine import make_view
    >>> action_values(make_view(["K", "6"], "K", unseen={"4": 1, "7": 1}))
    ActionValues(hit=0.5, stand=0.0)
    """
    if not view.hand:
        raise InputError("there is no hand to value before the deal; see `expected_return`")
    unseen = by_value(list(view.unseen.values()))
    if not view.rules.betting:
        return _workshop_values(view, unseen, _checked(later))
    if later is not None:
        raise InputError("`later` is for the workshop rules")
    hand, discards = (view.total, view.soft), by_value(list(view.discards.values()))
    return ActionValues(*hit_and_stand(hand, view.up_value, unseen, discards, view.rules))


def _workshop_values(view: View, unseen: Counts, worth: Floats) -> ActionValues:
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
    return ActionValues(*draws.work_back(hands, chances, hitting, standing))


def _chance_of_winning(totals: Counts, endings: Endings) -> Floats:
    """For each total that the player stands on, the chance that a finished hand loses to it."""
    beaten = (_FINAL_TOTALS == BUST) | (totals > _FINAL_TOTALS)
    wins: Floats = (((endings.totals == _FINAL_TOTALS) @ endings.chances) * beaten).sum(axis=0)
    return wins


def _later_after_standing(pools: Counts, sizes: Counts, endings: Endings, worth: Floats) -> Floats:
    """The worth of each pool, less that of the cards that the croupier takes from it."""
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
    """The worth of each pool once each value is drawn from it, and then the hole card."""
    row = worth.take(sizes - 2, axis=0, mode="clip")
    with_hole: Floats = (row * pools).sum(axis=1, keepdims=True) - row
    with_hole *= 1 - 1 / np.maximum(sizes - 1, 1)[:, np.newaxis]
    return with_hole


def _checked(later: ArrayLike | None) -> Floats:
    worth = np.zeros((1, len(CARD_VALUES))) if later is None else np.asarray(later, float)
    if worth.shape[1:] != (len(CARD_VALUES),) or not len(worth):
        raise InputError("`later` needs a row of ten numbers for each number of cards left")
    return worth
