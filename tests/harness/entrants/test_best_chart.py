"""The best chart by totals. The exact returns are from Eric Farmer's calculator, in per cent."""

import pytest

from bj_bench.engine import Rules
from bj_bench.harness.entrants.best_chart import best_chart, choices_of, first_round
from bj_bench.harness.entrants.charts import load_chart
from support.runs import ROOT

BASIC = load_chart(ROOT / "configs/charts/basic_strategy.csv").cells
STRICT = {"soft_17": "hit", "double_after_split": False}
GENEROUS = {"soft_17": "hit", "resplit_aces": True, "surrender": True}
ONE_PACK = STRICT | {"double": "10-11", "split_hands": 2}


def return_of(cells, rules, packs):
    odds = first_round(rules, packs)
    return 100 * odds.return_of(choices_of(cells, odds, rules))


@pytest.mark.parametrize(
    ("packs", "settings", "basic", "best"),
    [
        (6, {}, -0.405922, -0.402870),
        (6, GENEROUS, -0.474042, -0.459001),
        (1, ONE_PACK, -0.502518, -0.445128),
        pytest.param(6, {"natural_pays": "6:5"}, -1.765612, -1.762560, marks=pytest.mark.long),
        pytest.param(6, {"peek": False}, -0.579468, -0.514056, marks=pytest.mark.long),
        pytest.param(2, STRICT | {"double": "9-11"}, -0.661518, -0.639005, marks=pytest.mark.long),
    ],
)
def test_it_returns_between_basic_strategy_and_the_best_play(packs, settings, basic, best):
    rules = Rules(preset="casino", **settings)
    assert 100 * first_round(rules, packs).best_return == pytest.approx(best, abs=0.0005)
    assert return_of(BASIC, rules, packs) == pytest.approx(basic, abs=0.002)
    assert (
        return_of(BASIC, rules, packs) <= return_of(best_chart(rules, packs), rules, packs) < best
    )


def test_it_is_basic_strategy_under_the_default_rules():
    rules = Rules(preset="casino")
    odds = first_round(rules, 6)
    assert (choices_of(best_chart(rules, 6), odds, rules) == choices_of(BASIC, odds, rules)).all()


def test_second_choices_where_the_croupier_hits_soft_17():
    chart = best_chart(Rules(preset="casino", **GENEROUS), 6)
    assert chart["hard", 11, 11] == ("double", "hit")
    assert chart["soft", 19, 6] == ("double", "stand")
    assert chart["hard", 15, 11] == ("surrender", "hit")
    assert chart["hard", 17, 11] == ("surrender", "stand")
    assert chart["pair", 8, 11] == ("surrender", "split")
    assert chart["hard", 16, 10] == ("surrender", "stand")  # most 16s of three cards stand


def test_no_change_between_hitting_and_standing_gains():
    rules = Rules(preset="casino", **ONE_PACK)
    chart = best_chart(rules, 1)
    close_calls = ("hard", 12, 3), ("hard", 12, 4), ("hard", 13, 2), ("hard", 16, 10)
    for key in (*close_calls, ("soft", 18, 11), ("pair", 7, 10)):
        other = ("stand",) if chart[key] == ("hit",) else ("hit",)
        assert return_of(chart | {key: other}, rules, 1) < return_of(chart, rules, 1)


@pytest.mark.parametrize("rules", [Rules(), Rules(preset="casino", split_hands=1, double="9-11")])
def test_it_has_only_what_the_rules_offer(rules):
    chart = best_chart(rules, 1)
    assert {kind for kind, _, _ in chart} == {"hard", "soft"}
    doubled = {key[:2] for key, cell in chart.items() if "double" in cell}
    assert doubled == {("hard", total) for total in (9, 10, 11) if rules.betting}
