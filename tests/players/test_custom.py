"""The custom player, and the table that it rests on."""

from itertools import combinations_with_replacement, permutations
from math import comb, prod

import numpy as np
import pytest

from bj_bench.engine import Rules, make_view
from bj_bench.players import counter, custom
from bj_bench.players.custom import fit, later
from support.referee import referee
from support.runs import SEED, tournament


@pytest.mark.long
@pytest.mark.real_workers
def test_it_beats_the_cautious_player():
    (comparison,) = tournament(["cautious", "custom"], 600, workers=2).comparisons
    assert comparison.low > 0


@pytest.mark.long
@pytest.mark.real_workers
def test_it_beats_the_cautious_player_under_other_rules_and_with_two_packs():
    rules = {"top": "last", "soft_17": "hit", "out_of_cards": "void"}
    decks = {"count": 250, "packs": 2, "seed": SEED}
    results = tournament(["cautious", "custom"], decks=decks, rules=rules, workers=2)
    assert results.comparisons[0].difference > 0


def test_it_gives_up_a_round_to_keep_cards_for_another():
    # A hit wins only on the 5. It also leaves three cards, where standing leaves a whole deal.
    view = make_view(["K", "6"], "K", unseen={"5": 1, "K": 2, "A": 2})
    assert (counter.decide(view), custom.decide(view)) == ("hit", "stand")


@pytest.mark.parametrize("rules", fit.SETTINGS, ids=str)
@pytest.mark.long
def test_the_shipped_table_is_what_the_fit_gives(rules):
    shipped = later.later_wins(rules)
    assert shipped.shape == (fit.MOST_CARDS + 1, 10)
    np.testing.assert_allclose(fit.fit(rules, most_cards=4), shipped[:5], atol=0.000051)


def test_the_table_values_the_last_deal_at_its_exact_chance():
    chance = 0
    for cards in combinations_with_replacement(later.COLUMNS, 4):
        ways = prod(comb(16 if rank == "10" else 4, cards.count(rank)) for rank in set(cards))
        wins = [referee(order, None)[0][0][2] == "player" for order in permutations(cards)]
        chance += ways / comb(52, 4) * np.mean(wins)
    assert later.later_wins(Rules())[4, fit.PACK].mean() * 4 == pytest.approx(chance, abs=0.02)


def test_the_table_values_a_pack_near_perfect_play():
    assert later.later_wins(Rules())[-1, fit.PACK].sum() == pytest.approx(4.53071, abs=0.05)


def test_a_written_table_reads_back(tmp_path, monkeypatch):
    table = fit.fit(Rules(), deals=200, most_cards=7)
    later.write({Rules(): table}, tmp_path / "later.csv")
    monkeypatch.setattr(later, "FILE", tmp_path / "later.csv")
    np.testing.assert_allclose(later.later_wins.__wrapped__(Rules()), table, atol=0.000051)
