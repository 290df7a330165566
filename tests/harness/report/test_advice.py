"""What a report tells its reader to do next, and what it says was played."""

from dataclasses import replace

import pytest

from bj_bench.engine import Rules, make_view
from bj_bench.harness.cli.terminal.results import print_report
from bj_bench.harness.report.columns import against_baseline, score_interval
from bj_bench.harness.report.commands import settling
from bj_bench.harness.report.conditions import sizes
from bj_bench.harness.report.games.charts import MoveCounts
from bj_bench.harness.report.verdict import verdict
from support.runs import tournament
from support.scripted import scripted

WEAK, STRONG, NEAR = [3, 4] * 50, [5, 4, 5, 6] * 25, [6, 5, 4, 5] * 24 + [5, 5, 5, 4]


def results_of(scripts, **keys):
    return replace(scripted(scripts, **keys)[0], config="c.yaml")


def said(results):
    return " ".join(verdict(results).sentences)


def test_the_terminal_and_the_page_give_one_command_for_first_place(capsys):
    results = results_of({"a": WEAK, "b": STRONG, "c": NEAR, "d": WEAK[::-1]})
    print_report(results)
    assert capsys.readouterr().out.endswith(f"settle what is open:\n  {settling(results)}\n")
    assert "--until-decided" not in settling(results)
    assert "b comes first of 4 players, but is not shown to be better than c." in said(results)


def test_a_run_that_stops_early_is_not_told_to_stop_early_again():
    scripts = {"a": WEAK * 9, "b": STRONG * 9, "c": [6, 5, 4, 4] * 225}
    results = results_of(scripts, until_decided=True)
    assert settling(results) is None and "set `until_decided: all`" in said(results)
    followed = results_of(scripts, until_decided=True, waits_for_pairs=True)
    assert said(followed).startswith("b is the best") and followed.decks["count"] < 900


@pytest.mark.parametrize(("decks", "is_told"), [(100, True), (10, False)])
def test_a_copy_of_the_baseline_is_told_so_once_that_means_something(decks, is_told):
    results = results_of({"a": WEAK[:decks], "b": WEAK[:decks]})
    assert results.comparisons[0].outcome == "undecided"
    assert ("b made the same decisions as a" in said(results)) == is_told
    assert (against_baseline(results)[2].cells == ["same decisions"]) == is_told
    assert (settling(results) is None) == is_told


def test_a_short_casino_run_explains_its_intervals_and_its_rules(unprobed):
    rules = {"preset": "casino", "max_bet": 500, "surrender": True}
    results = tournament(["basic"], 2, rules=rules, luck="ignore", transcripts=0)
    assert sizes(results).endswith("shoe of 6 packs, casino rules (max_bet: 500, surrender: true)")
    assert score_interval(results, results.players[0]) == "unbounded"
    assert "bets of 500" in said(results)
    usual = replace(results, rules=Rules(preset="casino"))
    assert "max_bet" not in said(usual) + sizes(usual)


def test_a_fault_on_a_pair_that_cannot_be_split_again_is_in_the_pair_rows():
    counts = MoveCounts(rules := Rules(preset="casino"))
    for hand in (["8", "8"], ["8", "8", "2"]):
        counts.note_fault(make_view(hand, "6", rules=rules, splits=3))
    rows = [row for part in counts.parts() for row in part]
    assert [name for name, cells in rows if cells[4].faulted] == ["hard 18", "pair 8"]
