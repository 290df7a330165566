"""A position as the array that an agent is trained on."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from .cards import BLACKJACK, PACK_SIZE, RANKS, SUITS, VALUES
from .errors import wrong_type
from .view import View
from .view_arrays import ViewArrays

Observation = NDArray[np.float32]

_FIRST = ("total", "up_value", "soft", "cards_left")  # the unseen counts follow these
OBSERVATION_SIZE = len(_FIRST) + len(RANKS)


def observe(view_or_views: View | ViewArrays | Iterable[View]) -> Observation:
    """Turn a view into the 17 numbers of a Gymnasium observation, or many views into rows.

    The numbers are the total, the up card's value, 1 for a soft hand, the cards left, and how many
    cards of each of `RANKS` are unseen.

    >>> from .positions import make_view
    >>> observe(make_view(["A", "6"], "K"))[:6].tolist()
    [17.0, 10.0, 1.0, 48.0, 3.0, 4.0]
    """
    if isinstance(view_or_views, View):
        return np.array(_numbers(view_or_views), np.float32)
    if not isinstance(views := view_or_views, ViewArrays):
        try:
            return np.array([*map(_numbers, views)], np.float32).reshape(-1, OBSERVATION_SIZE)
        except (TypeError, AttributeError) as error:
            raise wrong_type("view_or_views", views, "a View, or a list of views") from error
    rows = np.empty((len(views), OBSERVATION_SIZE), np.float32)
    for column, name in enumerate(_FIRST):
        rows[:, column] = getattr(views, name)
    rows[:, len(_FIRST) :] = views.unseen
    return rows


def upper_bounds(packs: int) -> Observation:
    """Return the largest value that each number of an observation can have."""
    first = BLACKJACK, VALUES["A"], 1, packs * PACK_SIZE
    return np.array([*first, *[packs * SUITS] * len(RANKS)], np.float32)


def _numbers(view: View) -> Sequence[int]:
    return [*[getattr(view, name) for name in _FIRST], *view.unseen.values()]
