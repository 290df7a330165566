"""Verdicts on money under the casino rules, whose forfeit is far costlier than any usual shoe."""

import numpy as np
import pytest

from bj_bench.engine import RANKS, Rules
from bj_bench.engine.actions import DECLINE, INSURE, STAND
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.game import open_table
from bj_bench.engine.rulesets.casino import CASINO
from bj_bench.harness.stats.peeking import PeekingTest
from support.runs import SEED, player, tournament


@pytest.mark.long
def test_counting_is_soon_shown_to_beat_basic_strategy():
    config = {"rules": "casino", "transcripts": 0, "until_decided": True}
    results = tournament(["basic", "hi_lo"], 100_000, **config)
    assert results.comparisons[0].outcome == "better"
    assert results.decks["count"] < 4000
    assert player(results, "hi_lo").flags == []


@pytest.mark.parametrize(("luck", "allowance"), [("remove", 15_000 * 0.0362), ("show", 0)])
def test_a_tie_allows_for_a_forfeit_that_lies_beyond_the_tests_reach(luck, allowance):
    results = tournament(["cautious", "threshold"], 100, rules="casino", luck=luck, transcripts=0)
    (found,) = results.comparisons
    assert found.allowance == pytest.approx(allowance, rel=0.001)
    assert (found.high - found.low < 200) == (luck == "remove")


@pytest.mark.parametrize("knows", [False, True])
def test_insuring_by_the_hole_card_is_luck_beyond_chance(knows):
    rules, shoes = Rules(preset="casino"), shuffled_decks(SEED, range(3000), packs=6)
    table = open_table(shoes, rules)
    waiting = table.begin(np.arange(len(shoes)))
    while waiting.size:
        dealt = shoes.cards.shape[1] - table.cards_left(waiting)
        card = shoes.cards[waiting, dealt - (1 if knows else 2)]  # the hole card, or its own
        answers = np.where(card >= RANKS.index("10"), INSURE, DECLINE)
        questions = [table.waits_for_bet(waiting), table.waits_for_insurance(waiting)]
        waiting = table.act(waiting, np.select(questions, [5, answers], STAND))
    test = PeekingTest()
    test.add(*CASINO.luck.measure(table.logs, shoes, rules, "money"))
    assert test.beyond_chance == knows
