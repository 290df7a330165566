"""The odds of every hand at once agree with those of one position, and with Eric Farmer's."""

import numpy as np
import pytest

from bj_bench.engine import RANKS, Rules, action_values, make_view
from bj_bench.engine.odds.draws import by_value
from bj_bench.engine.odds.every_hand import EveryHand

PACK = by_value([4] * len(RANKS))


@pytest.mark.parametrize("peek", [True, False])
def test_the_gains_are_the_action_values_from_before_the_peek(peek):
    rules = Rules(preset="casino", peek=peek, surrender=True, split_hands=2)
    odds = EveryHand(PACK, rules)
    for *hand, up in ("8", "8", "A"), ("5", "6", "10"), ("A", "7", "3"), ("2", "4", "10", "10"):
        unseen = {rank: 4 - [*hand, up].count(rank) for rank in RANKS}
        view = make_view(hand, up, unseen=unseen, rules=rules)
        left = by_value([*unseen.values()])
        natural = peek * {"A": left[9], "10": left[0]}.get(up, 0) / left.sum()
        expected = (1 - natural) * np.array(action_values(view)) - natural

        held = by_value([hand.count(rank) for rank in RANKS])
        (row,) = np.flatnonzero((odds.hands.cards == held).all(axis=1))
        assert odds.gains[RANKS.index(up), row] == pytest.approx(expected)


def test_standing_on_17_returns_what_eric_farmers_calculator_says():
    odds = EveryHand(6 * PACK, Rules(preset="casino", split_hands=1))
    hit_or_stand = np.tile((odds.hands.totals >= 17) | (odds.offers == 0), (10, 1)).astype(int)
    assert odds.return_of(hit_or_stand) == pytest.approx(-0.05675648, abs=1e-8)
