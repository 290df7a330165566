"""Verdicts on money under the casino rules, whose forfeit is far costlier than any usual shoe."""

import json

import numpy as np
import pytest

from bj_bench.engine import RANKS, Rules
from bj_bench.engine.actions import DECLINE, INSURE, STAND
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.game import open_table
from bj_bench.engine.rulesets.casino import CASINO
from bj_bench.harness.report.verdict import verdict
from bj_bench.harness.stats.peeking import PeekingTest
from support.runs import SEED, bj_bench, needs_sandbox, player, tournament, write_config

CASINO_RUN = {"rules": "casino", "transcripts": 0}
STANDS_ON = "def decide(view): return 'hit' if view.total < {} else 'stand'"


def test_counting_is_soon_shown_to_beat_basic_strategy():
    results = tournament(["basic", "hi_lo"], 100_000, until_decided=True, **CASINO_RUN)
    assert results.comparisons[0].outcome == "better"
    assert results.decks["count"] <= 500
    assert player(results, "hi_lo").flags == []


def test_a_player_that_leads_on_nearly_every_shoe_is_better():
    (found,) = tournament(["threshold", "basic"], 30, **CASINO_RUN).comparisons
    assert (found.outcome, found.test, found.allowance) == ("better", "widened t", 0)


def test_a_limit_that_nobody_uses_widens_only_the_intervals_as_played():
    def widths(max_bet, luck):
        rules = {"preset": "casino", "max_bet": max_bet}
        (basic,) = tournament(["basic"], 100, rules=rules, luck=luck, transcripts=0).players
        return basic.high - basic.low, (basic.money.edge.high or 9) - (basic.money.edge.low or -9)

    assert widths(5000, "remove") == pytest.approx(widths(50, "remove"), rel=1e-4)
    assert widths(5000, "show")[0] > 50 * widths(50, "show")[0]


@needs_sandbox
def test_only_submitted_code_must_allow_for_unseen_forfeits_even_when_it_is_better(write, unprobed):
    players = ["random", "threshold", str(write("bot.py", STANDS_ON.format(17)))]
    gates = [{"player": name, "not_worse_than": "random"} for name in ("threshold", "bot")]
    gates += [
        {"player": "bot", "beats": "random"},
        {"player": "threshold", "not_worse_than": "bot"},
    ]
    results = tournament(players, 100, gates=gates, **CASINO_RUN)
    assert [each.outcome for each in results.comparisons] == ["better", "better"]
    assert [each.passed for each in results.gates] == [True, False, True, True]
    assert "faults too rare to have shown could cost" in results.gates[1].reason
    assert verdict(results).sentences[-1].endswith("could undo a lead of bot.")


@needs_sandbox
def test_players_named_on_the_command_line_are_told_apart_from_each_other(write, unprobed):
    limits = {"a.py": "18", "b.py": "18 + (view.up_value == 7)"}
    bots = [write(name, STANDS_ON.format(limit)) for name, limit in limits.items()]
    results = json.loads(bj_bench("run", *bots, "--seed", SEED, "--json").stdout)
    assert results["decks"]["count"] > 64
    assert [each["outcome"] for each in results["pairs"]] == ["better"] * 3


def test_a_suggested_command_says_that_it_adds_to_the_season():
    config = write_config(["cautious", "basic"], 3, history="history.json", transcripts=0)
    assert "(it adds a run to the config's history" in bj_bench("run", config).stdout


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
