"""The hands that the solver tells apart, and where each card takes them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Counts
from bj_bench.engine.cards import BLACKJACK, Hand, add_card
from bj_bench.engine.odds.draws import BUST, CARD_VALUES
from bj_bench.engine.rules import CROUPIER_STANDS_ON

from ..custom.network import HANDS

Indexes = NDArray[np.uintp]  # unsigned, which spares compiled code a check at each use

ONE_CARD = [add_card(0, False, value) for value in CARD_VALUES]
PLAYER = [*HANDS, (BLACKJACK, False), (BUST, False)]
FINISHED = [(total, False) for total in range(CROUPIER_STANDS_ON, BUST + 1)]  # the croupier's


def croupier_hands(rules: Rules) -> list[Hand]:
    """List the hands on which the croupier must draw. The first ten are the up cards."""
    return [hand for hand in dict.fromkeys([*ONE_CARD, *HANDS]) if rules.croupier_draws(*hand)]


def after_each_card(hands: Sequence[Hand], among: Sequence[Hand]) -> Counts:
    """Return the new hand's index in `among`, for each hand and each value drawn."""

    def index(hand: Hand) -> int:
        return among.index(hand if hand in among else (min(hand[0], BUST), False))

    return np.array([[index(add_card(*hand, value)) for value in CARD_VALUES] for hand in hands])


def stretches(following: Counts, width: int) -> Indexes:
    """Put the result of `after_each_card` in a form that is quick to apply to flat tables.

    A card mostly takes neighbouring hands to neighbouring hands. Each such stretch gets a row:
    the card's column, where the hands begin, where those that follow begin, and the length.
    """
    found = []
    for card, rows in enumerate(following.T):
        breaks = [0, *np.flatnonzero(np.diff(rows) != 1) + 1, len(rows)]
        for start, stop in pairwise(breaks):
            found.append((card, start * width, rows[start] * width, (stop - start) * width))
    return np.array(found, np.uintp)
