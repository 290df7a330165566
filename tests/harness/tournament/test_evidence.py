"""No gate passes without evidence, and no two outputs disagree, whoever is in the field."""

import re
from dataclasses import replace
from itertools import permutations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_bench.harness.core.faults import Fault, disqualifying
from bj_bench.harness.core.limits import Limits
from bj_bench.harness.report.badge import badge
from bj_bench.harness.report.columns import against_baseline, leaderboard
from bj_bench.harness.report.junit import junit
from bj_bench.harness.report.table import figures_of
from bj_bench.harness.report.verdict import few_names, verdict
from bj_bench.harness.stats.sample import Sample
from bj_bench.harness.tournament.gates import FaultGate, StrengthGate
from support.runs import player
from support.samples import compare_samples
from support.scripted import scripted

KINDS = ["healthy", "healthy", "healthy", "shaky", "crashing", "unstartable", "peeker"]
NOT_PLAYING = ("crashing", "unstartable", "peeker")


@st.composite
def fields(draw):
    decks, rng = (
        draw(st.sampled_from([12, 60, 300])),
        np.random.default_rng(draw(st.integers(0, 999))),
    )
    scripts, shared = {}, rng.integers(0, 4, decks)
    for number, kind in enumerate(draw(st.lists(st.sampled_from(KINDS), min_size=2, max_size=6))):
        chance = draw(st.sampled_from([0, 0.1, 0.3, 0.5, 0.9]))
        script = (shared + rng.binomial(2, chance, decks)).tolist()
        faults = {"shaky": ["exception"], "crashing": ["crash"] * 10, "unstartable": ["start"]}
        script[: len(faults.get(kind, []))] = faults.get(kind, [])
        scripts[f"{kind}{number}"] = script
    return scripts


@settings(max_examples=60)
@given(fields(), st.booleans())
def test_any_field(scripts, until_decided):
    pairs = [*permutations(scripts, 2)]
    gates = [StrengthGate(*pair, margin) for pair in pairs for margin in (None, 0.4)]
    results, _ = scripted(scripts, gates=gates, until_decided=until_decided, tie_margin=0.4)
    played = [each.name for each in results.players if not each.name.startswith(NOT_PLAYING)]
    assert [each.name for each in results.players[: len(played)]] == played

    beats = {pair for pair, gate in zip(pairs, results.gates[::2], strict=True) if gate.passed}
    for (one, other), not_worse in zip(pairs, results.gates[1::2], strict=True):
        if not {one, other} <= set(played):
            assert not not_worse.passed and (one, other) not in beats
            assert re.search("could not start|disqualified|peeking", not_worse.reason)
        elif (one, other) in beats:
            assert not_worse.passed and player(results, one).played > player(results, other).played
        elif not_worse.passed:  # which takes enough decks to have seen a costly forfeit
            assert results.decks["count"] >= 64

    for each in results.players:
        if each.name in played:
            assert each.rank == 1 + sum(loser == each.name for _, loser in beats)
            assert each.worst_rank == len(played) - sum(winner == each.name for winner, _ in beats)
        else:
            assert each.rank > len(played)
    for each in results.comparisons:
        assert (each.outcome == "better") == ((each.player, each.baseline) in beats)
        assert (each.outcome == "worse") == ((each.baseline, each.player) in beats)
        assert each.p_corrected == 1 or {each.player, each.baseline} <= set(played)

    said, leader = " ".join(verdict(results).sentences), results.players[0]
    leads = len(played) > 1 and leader.worst_rank == 1
    assert (f"{leader.name} leads:" in badge(replace(results, gates=[]))) == leads
    assert "is the best of" not in said or leads
    if close := re.search(r"not shown to be better than (.*?)\.( |$)", said):
        rivals = [each for each in played[1:] if (leader.name, each) not in beats]
        assert close[1] == few_names(rivals, str)
    for name in scripts.keys() - played:
        assert not re.search(rf"{name} (is|are) (better|worse)|(than|with|as) {name}", said)
    compared = against_baseline(results)[0].cells if against_baseline(results) else []
    assert compared == [e for e in played if e != results.baseline and results.baseline in played]

    gate_cases, player_cases = ElementTree.fromstring(junit(results))
    failed = [case.find("failure") is not None for case in gate_cases.iter("testcase")]
    assert failed == [not gate.passed for gate in results.gates]
    for case in player_cases.iter("testcase"):
        assert (case.find("failure") is None) == case.get("name").startswith("healthy")


def test_a_player_that_could_not_start_is_last_with_no_figures():
    results, _ = scripted({"a": [4, 5], "broken": ["start", 0], "b": [0, 0]})
    broken = results.players[-1]
    assert (broken.name, broken.status, broken.rank, broken.worst_rank) == (
        "broken",
        "did_not_play",
        3,
        3,
    )
    assert {each.cells[-1] for each in figures_of(leaderboard(results))[:-1]} == {"-", ""}
    assert against_baseline(results)[0].cells == ["b"]


@pytest.mark.parametrize("differs", [False, True])
def test_a_rare_crash_must_have_had_the_time_to_show(differs):
    """A player whose scores differ a little on most decks is no safer than one that always ties."""
    values = np.tile([1, -1] if differs else [0], 5000)
    early, late = (
        compare_samples([Sample.of(values[:n], 1000)], 13, anytime=True)[0] for n in (400, 5000)
    )
    assert (early.outcome, late.outcome) == ("undecided", "tie")
    assert early.allowance == pytest.approx(13 * (1 - 0.025 ** (1 / 400)))


def test_not_worse_than_waits_for_the_worst_case():
    gates = [StrengthGate("new", "old", 0.01)]
    results, _ = scripted({"old": [4] * 9000, "new": [4] * 9000}, gates=gates, until_decided=True)
    assert results.passed and 4800 <= results.decks["count"] < 6000


def test_no_faults_waits_for_one_in_a_thousand_and_says_what_it_rules_out():
    def gated(rival):
        scripts = {"base": [1] * 9000, "rival": rival}
        return scripted(scripts, gates=[FaultGate(None, 0)], until_decided=True)[0]

    clean, late = gated([7] * 9000), gated([7] * 999 + ["exception"] + [7] * 8000)
    decks = clean.decks["count"]
    assert 2995 <= decks < 4000 and clean.passed
    assert clean.gates[0].reason.endswith(f"above 1 deck in {int(1 / (1 - 0.05 ** (1 / decks))):,}")
    assert (late.passed, late.gates[0].reason) == (False, "rival had 1 fault")


def test_a_disqualified_player_passes_no_gate_on_faults():
    results, _ = scripted({"bot": ["crash"] * 50}, gates=[FaultGate("bot", 20)])
    assert (results.passed, results.gates[0].reason) == (False, "bot was disqualified at deck 10")


def faults(kind, every, count, **options):
    return [Fault(deck * every, 1, kind, "", "", **options) for deck in range(1, count + 1)]


@pytest.mark.parametrize(
    ("met", "limits", "deck"),
    [
        (faults("exception", 650, 300), Limits(), None),
        (faults("illegal", 50, 300), Limits(), None),
        (faults("illegal", 49, 300), Limits(), 490),
        (faults("exception", 1, 9), Limits(), None),
        (faults("exception", 650, 300), Limits(fault_rate=0), 6500),
        (faults("time", 650, 300), Limits(), 6500),
        (faults("illegal", 650, 300, lost_process=True), Limits(), 6500),
        (faults("exception", 650, 30) + faults("crash", 7000, 9), Limits(), None),
        (faults("start", 650, 1), Limits(), 650),
    ],
)
def test_the_fault_rule(met, limits, deck):
    assert getattr(disqualifying(met, limits), "deck", None) == deck
