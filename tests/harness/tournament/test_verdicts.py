"""All pairs, ranks, and stopping when it is settled."""

import json
import shlex

import pytest

from bj_bench.engine import InputError
from bj_bench.harness import run
from bj_bench.harness.report.verdict import verdict
from support.runs import COMMAND, bj_bench, player, rows, tournament, write_config

TWIN = {"builtin": "threshold", "name": "twin", "params": {"limit": 12}}


@pytest.mark.long
def test_ranks_overlap_where_the_pairs_are_not_decided():
    results = tournament(["basic", "random", "cautious", TWIN], 8000, baseline="random")
    ranks = {each.name: (each.rank, each.worst_rank) for each in results.players}
    assert ranks == {"cautious": (1, 2), "twin": (1, 2), "basic": (3, 3), "random": (4, 4)}
    means = {each.name: each.adjusted for each in results.players}
    assert len(results.pairs) == 6
    for pair in results.pairs:
        assert pair.difference == pytest.approx(means[pair.player] - means[pair.baseline])
        assert pair.outcome == ("better" if pair.difference else "tie")


def test_the_pairs_are_a_family_apart():
    results = tournament(["cautious", "basic", "threshold", "random"], 40)
    for family, size in ((results.comparisons, 3), (results.pairs, 6)):
        clearest = min(family, key=lambda each: each.p)
        assert clearest.p_corrected == pytest.approx(size * clearest.p)


@pytest.mark.parametrize("until_decided", [False, True])
@pytest.mark.parametrize("decks", [1, 400])
def test_identical_players_and_one_deck_give_sensible_figures(decks, until_decided):
    results = tournament(["cautious", TWIN], decks, until_decided=until_decided)
    json.dumps(results.as_json(), allow_nan=False)
    assert [(each.rank, each.worst_rank) for each in results.players] == [(1, 2)] * 2
    said = "level with cautious, but one deck" if decks == 1 else "the same decisions as cautious"
    assert said in verdict(results).sentences[0]


def test_an_undecided_verdict_says_how_many_decks_it_needs():
    results = tournament(["cautious", "basic"], 100, luck="ignore")
    (comparison,), (sentences, allowed, _) = results.comparisons, verdict(results)
    assert comparison.outcome == "undecided"
    assert f"about {comparison.decks_needed:,} decks" in sentences[-1].lower()
    assert allowed > comparison.decks_needed > 100


def test_the_command_that_an_undecided_run_offers_settles_it():
    offered = bj_bench("run", write_config(["cautious", "threshold"])).stdout.splitlines()[-1]
    settled = bj_bench(*shlex.split(offered)[len(COMMAND) :]).stdout
    assert "[Game over]" not in settled
    assert settled.splitlines()[-1].startswith("Verdict: threshold is worse than cautious, by 0.")


@pytest.mark.real_workers
@pytest.mark.long
def test_a_run_stops_at_the_same_deck_on_any_number_of_workers():
    config = write_config(["cautious", "basic", "random"], 10**6)
    one, three = (run(config, workers=workers, until_decided=True) for workers in (1, 3))
    assert one.as_json() == three.as_json()
    assert (one.until_decided, one.comparisons[0].test) == (10**6, "anytime t")
    assert [each.outcome for each in one.comparisons] == ["worse", "worse"]
    assert 64 <= one.decks["count"] == player(one, "basic").decks < 10_000
    assert rows(one, "basic") == rows(run(config, decks=one.decks["count"]), "basic")


def test_it_stops_at_a_tie_within_the_margin_and_otherwise_at_the_last_deck():
    close = {"builtin": "threshold", "params": {"limit": 13}}
    config = write_config(["cautious", close], 130, until_decided=True, luck="ignore")
    tied, spent = run(config, tie_margin=1), run(config)
    assert (tied.decks["count"], tied.comparisons[0].outcome) == (64, "tie")
    assert verdict(tied).sentences == ["threshold tied with cautious, to within 1 wins per deck."]
    assert (spent.decks["count"], spent.comparisons[0].outcome) == (130, "undecided")


@pytest.mark.parametrize("margin", [0, -1, float("nan"), float("inf")])
def test_a_bad_margin_is_refused(margin):
    with pytest.raises(InputError, match="the tie margin must be above 0"):
        run(write_config(["cautious"]), tie_margin=margin)
