"""Bets, insurance and play under the casino rules, by what each unseen card is worth.

The worths are whole numbers, so no sum is rounded, and a batch gets the answers that one view does.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import Action, Rules, View, ViewArrays

from .betting import CHIP
from .worths import ACTIONS, ONE, worths

# A shoe of n cards returns about this much over n more than an endless one, by `expected_return`.
SHORT_SHOE_GAIN = 0.33
LEAST_EDGE = 0.001  # the edge that a high bet needs, which is about the error of the estimate
BETS_IN_THE_POT = 4  # the pot must hold this many bets, to pay for splits and doubles

Numbers = NDArray[Any]


def decide(view: View) -> Action:
    offered = np.array([action in view.actions for action in ACTIONS])
    return ACTIONS[int(_best(view, _unseen(view), offered))]


def decide_batch(views: ViewArrays) -> Numbers:
    return _best(views, views.unseen, views.actions)


def bet(view: View) -> int:
    unseen = _unseen(view)
    return int(_bets(view.rules, unseen, view.packs, view.pot))


def bet_batch(views: ViewArrays) -> Numbers:
    return _bets(views.rules, views.unseen, views.packs, views.pot)


def insure(view: View) -> bool:
    return bool(_has_many_tens(_unseen(view)))


def insure_batch(views: ViewArrays) -> Numbers:
    return _has_many_tens(views.unseen)


def _unseen(view: View) -> Numbers:
    return np.array([*view.unseen.values()])


def _best(view: View | ViewArrays, unseen: Numbers, offered: Numbers) -> Numbers:
    rows = worths(view.rules).of_actions[1 * view.soft, view.total, view.up_value]
    gains = np.einsum("...ar,...r->...a", rows, unseen.astype(float))
    best: Numbers = np.where(offered, gains, -np.inf).argmax(axis=-1)
    return best


def _bets(rules: Rules, unseen: Numbers, packs: Any, pot: Any) -> Numbers:
    """Bet high when the cards favour the player, and the minimum otherwise."""
    edge = unseen @ worths(rules).of_a_round / (ONE * unseen.sum(axis=-1))
    edge += SHORT_SHOE_GAIN * (packs > 0) / (52 * np.maximum(packs, 1))
    most = np.clip(pot // (BETS_IN_THE_POT * CHIP) * CHIP, CHIP, rules.max_bet)
    return np.where(edge > LEAST_EDGE, most, CHIP)


def _has_many_tens(unseen: Numbers) -> Numbers:
    """Insurance pays 2:1, so it gains if tens are more than a third of the unseen cards."""
    many: Numbers = 3 * unseen[..., 9:].sum(axis=-1) > unseen.sum(axis=-1)
    return many
