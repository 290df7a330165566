"""A player's answer to every hand, as one array."""

from collections.abc import Callable
from itertools import compress, product

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import Action, ViewArrays

Answers = NDArray[np.int8]
Rule = Callable[[int, bool, int, tuple[Action, ...]], Action]  # total, soft, up value, actions

_NUMBERED = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)


def tabulate(rule: Rule) -> Answers:
    answers = np.zeros((8, 2, 21, 12), np.int8)
    for offer, soft, total, up_value in product(range(8), (0, 1), range(4, 21), range(2, 12)):
        actions = tuple(compress(_NUMBERED, (1, 1, offer & 1, offer & 2, offer & 4)))
        action = rule(total, bool(soft), up_value, actions)
        answers[offer, soft, total, up_value] = _NUMBERED.index(action)
    return answers


def cells(views: ViewArrays) -> tuple[NDArray[np.intp], ...]:
    """Return the index of each view's hand in an array from `tabulate`."""
    extras = views.actions[:, 2:]
    return extras @ 2 ** np.arange(extras.shape[1]), 1 * views.soft, views.total, views.up_value
