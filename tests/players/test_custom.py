"""The custom player, and the network and the table that it rests on."""

from itertools import combinations_with_replacement, permutations
from math import comb, prod
from random import Random

import numpy as np
import pytest

from bj_bench.engine import RANKS, Rules, action_values, make_view, play_game, transcript
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.players import counter, custom
from bj_bench.players.custom import fit, later, network
from support.referee import referee
from support.runs import SEED, tournament, transcripts


@pytest.mark.long
def test_it_is_all_but_perfect():
    """The search alone, at 4.5254, would fail this."""
    (player,) = tournament(["custom"], 30_000).players
    assert player.adjusted == pytest.approx(4.53071, abs=0.0027)


@pytest.mark.long
@pytest.mark.real_workers
def test_it_beats_the_cautious_player_under_other_rules_and_with_two_packs():
    rules = {"top": "last", "soft_17": "hit", "out_of_cards": "void"}
    decks = {"count": 250, "packs": 2, "seed": SEED}
    results = tournament(["cautious", "custom"], decks=decks, rules=rules, workers=2)
    assert results.comparisons[0].difference > 0


@pytest.mark.parametrize("top", ["first", "last"])
def test_it_plays_the_same_in_batches_as_one_view_at_a_time(top):
    decks = shuffled_decks(SEED, range(30))
    shown = transcripts(tournament(["custom"], 30, rules={"top": top}))
    for row in range(30):
        rounds = play_game(decks.ranks(row), custom.decide, rules=Rules(top=top))
        assert transcript("custom player", rounds) == shown[f"deck_{row + 1:02}.txt"].decode()


def test_no_sum_in_the_network_can_be_rounded():
    weights = network.read()
    assert network.FILE.stat().st_size == 2 * sum(layer.size for layer in weights)
    counts = np.minimum(np.arange(17)[:, np.newaxis], network.PACK)
    sizes = np.arange(network.MOST_UNSEEN + 1)
    inputs = np.array(
        [network.inputs(np.minimum(counts, size), np.full(17, size)) for size in sizes]
    )
    assert (inputs == inputs.round()).all()
    first = abs(inputs).max(axis=(0, 1)) @ abs(weights.first) + abs(weights.by_size).max(axis=0)
    assert (abs(weights.outputs) @ (first @ abs(weights.second))).max() < 2**53


@pytest.mark.parametrize(
    ("cards", "rules"),
    [
        (RANKS * 4, Rules(soft_17="hit")),
        (RANKS * 4, Rules(out_of_cards="void")),
        (RANKS * 8, Rules()),
        (RANKS * 3, Rules()),
        (("A", *RANKS[:-1]) * 4, Rules()),
    ],
    ids=["soft 17", "void", "two packs", "short", "52 other cards"],
)
def test_it_searches_wherever_the_network_was_not_trained(cards, rules, monkeypatch):
    def checked(view):
        action = custom.decide(view)
        assert view.total >= 18 or action == action_values(view, later.later_wins(rules)).best
        return action

    monkeypatch.delattr(network, "read")
    assert play_game(Random(1).sample(cards, len(cards)), checked, rules=rules)


def test_a_decks_game_does_not_depend_on_the_decks_beside_it(write):
    write("pack.txt", " ".join(shuffled_decks(SEED, range(1)).ranks(0)))
    write("short.txt", " ".join(RANKS))
    alone, both = (
        transcripts(tournament(["custom"], decks={"files": files}))
        for files in (["pack.txt"], ["pack.txt", "short.txt"])
    )
    assert len(both) == 2 and alone.items() < both.items()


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
