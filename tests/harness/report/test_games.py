"""What the reports work out from the stored moves."""

from dataclasses import replace

import pytest

from bj_bench.harness import replay
from bj_bench.harness.report.deck_scores import deck_scores
from bj_bench.harness.report.faults import FaultGroup, shortened
from bj_bench.harness.report.games import StoredGames
from bj_bench.harness.report.page import page, plots
from bj_bench.harness.report.page.replays import entrants_replays
from support.pages import Page, read
from support.runs import SEED, needs_sandbox, player, rows, tournament

pytestmark = pytest.mark.usefixtures("unprobed")

# Its message says what it was shown.
FRAGILE = """
def bet(view):
    if len(view.history) == 6 and view.history[0].winner == "player":
        raise ValueError(repr((view.hand, view.up_card)))
    return 5

def decide(view):
    if (view.total, view.soft) == (16, False) and view.up_value == 10:
        raise ValueError(repr((view.hand, view.up_card)))
    return "hit" if view.total < 17 else "stand"
"""


@needs_sandbox
@pytest.mark.parametrize("rules", ["workshop", "betting"])
def test_each_fault_is_traced_to_its_hand_and_marked_on_the_chart(write, rules):
    bot = str(write("bot.py", FRAGILE))
    results = tournament([bot], 140, rules=rules, limits={"faults": 140}, transcripts=1)
    (bot,), games = results.players, StoredGames(results)
    views = games.fault_views(bot)
    traced = {deck: f"ValueError: {(view.hand, view.up_card)!r}" for deck, view in views.items()}
    assert traced == {fault.deck: fault.message for fault in bot.fault_reports}
    assert max(views) > 128  # in the second batch
    assert any(not view.hand for view in views.values()) == (rules == "betting")

    chart = {hand: "".join(cells) for hand, *cells in Page(read(results, "report.html")).rows}
    assert set(chart["hard 16"][:-2]) == {"H"} and chart["hard 16"][-2:] == "✕H"
    assert "S" not in chart["hard 13"]  # as the moves stored past a fault would have it
    scores = [game.score for game in games.games(bot, range(1, 141)).values()]
    assert scores == [int(row["played"]) for row in rows(results, "bot")]


@needs_sandbox
def test_a_forfeit_is_marked_among_the_decks_scores(write):
    bot = write("bot.py", "def bet(view): return 7\ndef decide(view): return 'stand'")
    results = tournament(["cautious", str(bot)], 3, rules="betting")
    _, *decks = deck_scores(results, StoredGames(results))
    assert [each.cells for each in decks] == [
        [row["played"], "-650*"] for row in rows(results, "cautious")
    ]


def test_the_replays_costs_are_those_of_show():
    results = tournament(["threshold", "cautious"], 3)
    encoded = entrants_replays(results, StoredGames(results), ["threshold", "cautious"])
    for name, games in encoded.players:
        (shown,) = replay(results.folder, 3, name)
        assert [(each.round, each.action, each.cost) for each in games[3].decisions] == [
            (each.round, each.action, round(each.cost, 3)) for each in shown.decisions
        ]


def test_the_band_of_convergence_ends_in_the_verdicts_interval():
    results = tournament(["cautious", "basic"], 400, rules="betting", luck="show", transcripts=0)
    (comparison,) = results.comparisons
    estimates = StoredGames(results).database.estimates()[player(results, "basic").number]
    # A band of two standard errors would be far narrower than the bounded test's interval.
    assert comparison.high - comparison.difference > 4 * estimates[-1].error
    paths = dict(plots.convergence(estimates, comparison).paths)
    low, high, zero = (
        float(point.removeprefix("100,"))
        for point in f"{paths['band']} {paths['zero']}".split()
        if point.startswith("100,")
    )
    assert (low - zero) / (high - zero) == pytest.approx(comparison.low / comparison.high, rel=0.1)


def test_the_public_page_takes_no_word_from_the_private_results():
    results = tournament([{"builtin": "basic", "name": "Ana Pérez"}], 2)
    public = replace(results, players=[replace(results.players[0], name="Owl")], baseline="Owl")
    text = page(public, private=results)
    assert "Owl" in text
    for secret in ("Pérez", SEED, "config.yaml", "bj-bench show", results.decks["sha256"]):
        assert secret not in text


def test_faults_that_do_not_fit_are_still_counted():
    groups = [FaultGroup(str(n), "x" * 900, 9, dict.fromkeys(range(9), "")) for n in range(50)]
    kept = shortened(groups, 2000)
    assert [each.times for each in kept] == [9, 9, 48 * 9]
    assert kept[1].traceback.endswith("[the rest is cut]")
