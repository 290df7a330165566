"""The exact odds, against published figures and against trying every order of the cards."""

from collections import Counter
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bj_bench.engine import RANKS, InputError, Rules, action_values, croupier_odds, make_view
from support import strategies
from support.referee import is_soft, low_total, referee, total

# One pack, given no natural: wizardofodds.com, blackjack appendix 2. Totals 17 to 21, then a bust.
PUBLISHED = {
    "A": [0.183786, 0.190890, 0.188680, 0.191692, 0.075137, 0.169815],
    "2": [0.138976, 0.131762, 0.131815, 0.123948, 0.120526, 0.352973],
    "6": [0.166948, 0.106454, 0.107192, 0.100705, 0.097879, 0.420823],
    "7": [0.372345, 0.138583, 0.077334, 0.078897, 0.072987, 0.259854],
}

ranks = st.sampled_from(["A", "A", "2", "2", "3", "4", "5", "6", "7", "8", "9", "10", "K"])


@pytest.mark.parametrize("up_card", PUBLISHED)
def test_the_published_croupier_table(up_card):
    odds = croupier_odds(up_card, {rank: 4 - (rank == up_card) for rank in RANKS})
    natural = 16 / 51 if up_card == "A" else 0
    odds[21] -= natural
    assert list(odds) == [17, 18, 19, 20, 21, 22]
    given_no_natural = [chance / (1 - natural) for chance in odds.values()]
    assert given_no_natural == pytest.approx(PUBLISHED[up_card], abs=1e-6)


@given(ranks, st.lists(ranks, min_size=1, max_size=5), strategies.settings)
def test_the_croupiers_odds_are_the_share_of_orders(up_card, unseen, setting):
    setting = setting | {"top": "first"}
    orders, endings = list(permutations(unseen)), Counter()
    for hole, *rest in orders:
        rounds, _ = referee(["2", up_card, "2", hole, *rest], lambda _: False, **setting)
        endings[min(total(rounds[0][1]), 22)] += 1 / len(orders)
    assert croupier_odds(up_card, Counter(unseen), rules=Rules(**setting)) == pytest.approx(endings)


def plain_search(hand, up_card, unseen, rules, later):
    """The values of hitting and standing, card by card."""

    def average(pool, value):
        outcomes = (value(card, pool[:i] + pool[i + 1 :]) for i, card in enumerate(pool))
        return sum(outcomes) / len(pool)

    def worth(pool):
        return sum(later[min(len(pool), len(later) - 1)][low_total([card]) - 1] for card in pool)

    @cache
    def stand(mine, hers, pool):
        if total(hers) >= (18 if rules.soft_17 == "hit" and is_soft(hers) else 17):
            return (total(hers) > 21 or total(hers) < mine) + worth(pool)
        if not pool:
            return rules.out_of_cards == "compare" and total(hers) < mine
        return average(pool, lambda card, rest: stand(mine, tuple(sorted([*hers, card])), rest))

    def hit(hand, pool):
        return average(pool, lambda card, rest: best(tuple(sorted([*hand, card])), rest))

    @cache
    def best(hand, pool):
        if total(hand) >= 21:
            return (total(hand) == 21) + average(pool, lambda _, rest: worth(rest))
        standing = stand(total(hand), (up_card,), pool)
        return max(standing, hit(hand, pool)) if len(pool) > 1 else standing

    pool = tuple(sorted(unseen))
    return hit(tuple(hand), pool), stand(total(hand), (up_card,), pool)


@settings(max_examples=200)
@given(
    st.lists(ranks, min_size=2, max_size=3),
    ranks,
    st.lists(ranks, min_size=2, max_size=11),
    strategies.settings,
    st.sampled_from([None, 3, 12]),
)
def test_action_values_agree_with_a_plain_search(hand, up_card, unseen, setting, rows):
    assume(total(hand) < 21)
    rules = Rules(**setting)
    later = rows and np.random.default_rng(rows).uniform(-0.1, 0.3, (rows, 10))
    view = make_view(hand, up_card, unseen=Counter(unseen), rules=rules)
    expected = plain_search(hand, up_card, unseen, rules, later if rows else [[0] * 10])
    assert action_values(view, later) == pytest.approx(expected, abs=1e-12)


def test_equal_values_mean_standing():
    values = action_values(make_view(["K", "6"], "K", unseen={"K": 9}))
    assert (values, values.best) == ((0, 0), "stand")


def test_the_largest_deck_does_not_overflow():
    unseen = dict.fromkeys(RANKS, 768)
    assert sum(croupier_odds("2", unseen).values()) == pytest.approx(1)
    values = action_values(make_view(["A", "A"], "2", unseen=unseen))
    assert 0.3 < values.stand < values.hit < 0.7


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match="hole card"):
        croupier_odds("K", {})
    with pytest.raises(InputError, match="a row of ten numbers"):
        action_values(make_view(["K", "6"], "K"), [0.1] * 10)
