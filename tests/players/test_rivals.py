"""The ladder's rivals play as they are described."""

import pytest

from bj_bench.engine import InputError, make_view
from bj_bench.harness import run
from bj_bench.players import BUILT_IN, basic, counter, random, threshold
from support.runs import ROOT, tournament

UP_CARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
CHART = {
    "5 6": "HHHHHHHHHH",
    "K 2": "HHSSSHHHHH",
    "K 3": "SSSSSHHHHH",
    "K 6": "SSSSSHHHHH",
    "K 7": "SSSSSSSSSS",
    "A 6": "HHHHHHHHHH",
    "A 7": "SSSSSSSHHH",
    "A 8": "SSSSSSSSSS",
}


@pytest.mark.parametrize("hand", CHART)
def test_basic_follows_the_chart(hand):
    moves = (basic.decide(make_view(hand.split(), up_card)) for up_card in UP_CARDS)
    assert "".join(move[0].upper() for move in moves) == CHART[hand]


def test_threshold_stands_on_its_limit():
    sixteen = make_view(["K", "6"], "K")
    assert [threshold.Player(limit).decide(sixteen) for limit in (16, 17)] == ["stand", "hit"]
    with pytest.raises(InputError, match=r"line 5: .*limit must be a whole number, not 'high'"):
        tournament([{"builtin": "threshold", "params": {"limit": "high"}}])


def test_random_takes_its_numbers_from_the_view():
    moves = [random.decide(make_view(["K", "6"], "K", seed=seed)) for seed in range(200)]
    assert 70 < moves.count("hit") < 130
    assert moves == [random.decide(make_view(["K", "6"], "K", seed=seed)) for seed in range(200)]


def test_counter_counts():
    assert counter.decide(make_view(["K", "K"], "K", unseen={"A": 9})) == "hit"
    assert counter.decide(make_view(["K", "2"], "6", unseen={"K": 9})) == "stand"


def test_the_ladder_has_every_built_in_player():
    results = run(ROOT / "configs/ladder.yaml", decks=5)
    assert {each.name: each.faults for each in results.players} == dict.fromkeys(BUILT_IN, 0)


@pytest.mark.parametrize(("name", "exact"), [("basic", 4.22333), ("threshold", 4.02665)])
@pytest.mark.long
@pytest.mark.real_workers
def test_the_mean_is_the_exact_one(name, exact):
    (player,) = tournament([name], 100_000, workers=2).players
    assert abs(player.played - exact) < 1.6 * (player.high - player.played)  # 3 standard errors
