"""What `show`, the page and the feedback make of the casino's rounds."""

import re

import pytest

from bj_bench.harness import rebuild_reports, replay, write_feedback
from bj_bench.harness.report.games import StoredGames
from support.pages import Page, read
from support.runs import bj_bench, needs_sandbox, rows, tournament

pytestmark = pytest.mark.usefixtures("unprobed")

FRAGILE = """
def bet(view):
    assert len(view.history) < 3
    return 5

def insure(view):
    raise ValueError

def decide(view):
    return "split" if view.total == 16 else "stand"
"""


@needs_sandbox
def test_every_action_on_offer_has_a_value(casino):
    (game,) = replay(casino.folder, 1)
    assert [(each.round, each.action, [*each.values.offered]) for each in game.decisions] == [
        (1, "split", ["hit", "stand", "double", "split", "surrender"]),
        (1, "double", ["hit", "stand", "double"]),
        (1, "stand", ["hit", "stand", "double"]),
        (2, "insure", ["insure", "decline"]),
        (2, "surrender", ["hit", "stand", "double", "surrender"]),
    ]
    insurance, surrender = game.decisions[3:]
    assert insurance.values.insure == pytest.approx(
        5 * 4 / 15 - 2.5 * 11 / 15
    )  # four tens are left
    assert (insurance.values.best, insurance.cost) == ("decline", -insurance.values.insure)
    assert surrender.values.surrender == pytest.approx(-2.5)


@needs_sandbox
def test_show_has_every_hand_and_exact_halves_in_80_columns(casino):
    lines = bj_bench("show", casino.folder, 1).stdout.splitlines()
    assert max(map(len, lines)) <= 80
    shown = [" ".join(line.split()) for line in lines]
    for line in (
        "hand hit stand double split surrender choice cost",
        "8, 3, 10 : 21 hand 1 won 10 against 6, K, 3 : 19",
        "8, K : 18 hand 2 lost 5 against 6, K, 3 : 19",
        "in all won 5 (+5 so far)",
        "K, 6 : 16 insure -0.50, decline 0.00 insure 0.50",
        "K, 6 : 16 lost 2.5 against A, 9 : 20",
        "insurance lost 2.5",
        "A, K : 21 won 7.5 against 5, 5 : 10 (+7.5 so far)",
    ):
        assert line in shown
    heading, split = (next(e for e in lines if word in e) for word in ("choice", "8, 8 : 16"))
    assert heading.index("surrender") + len("surrender") == split.index("-2.50") + len("-2.50")


@needs_sandbox
def test_the_pages_replay_has_the_same_and_is_written_again_alike(casino):
    ((_, games),) = StoredGames(casino).replays(casino.players, [1]).players
    assert games[1].rounds.split("/") == [
        "83T,8K 21,18 6K3 19 W 5 0 0 PD,PS 10,-5",
        "K6 16 A9 20 L 5 2.5 -2.5 R -2.5",
        "AK 21 55 10 W 5 0 0  7.5",
    ]
    assert games[1].score == 7.5
    assert [each.hand for each in games[1].decisions[::3]] == ["pair 8", "insurance"]
    before = read(casino, "report.html")
    rebuild_reports(casino.folder)
    assert read(casino, "report.html") == before


def test_the_chart_reads_as_a_printed_one():
    rules = {"preset": "casino", "surrender": True}
    results = tournament(["basic"], 260, rules=rules, luck="ignore", transcripts=0)
    page = Page(read(results, "report.html"))
    chart = {hand: " ".join(cells) for hand, *cells in page.rows}
    assert re.fullmatch("(Dh? ){9}H", chart["hard 11"]) and "Dh" in chart["hard 11"]
    assert chart["hard 16"] == "S S S S S H H Rh Rh Rh"
    assert re.fullmatch("S (Ds? ){4}S S H H H", chart["soft 18"]) and "Ds" in chart["soft 18"]
    assert chart["pair 10"] == "S S S S S S S S S S"
    assert set(chart["pair 8"].split()) == set(chart["pair A"].split()) == {"P"}
    assert re.search(r"Insurance: taken 0 of \d{3} times", page.text)


@needs_sandbox
def test_a_fault_names_the_question(write):
    bot = str(write("bot.py", FRAGILE))
    results = tournament([bot], 40, rules="casino", limits={"faults": 50}, luck="ignore")
    (bot,), games = results.players, StoredGames(results)
    questions = {
        "AssertionError": r"asked for a bet with a pot of [\d,]+(\.5)?",
        "ValueError": r"asked about insurance, holding .* against A",
        "answered 'split', not 'hit', 'stand' or 'double'": "holding .*, offered hit, .*",
    }
    assert {fault.message for fault in bot.fault_reports} == questions.keys()
    traced = {deck: place for group in games.faults(bot) for deck, place in group.places.items()}
    for fault in bot.fault_reports:
        assert re.fullmatch(questions[fault.message], fault.position)
        assert traced[fault.deck] == f"round {fault.round}, {fault.position}"
    assert bot.fault_reports[0].position in bj_bench("show", results.folder, 1).stdout
    assert games.chart(bot).faulted_on_insurance


@needs_sandbox
@pytest.mark.long
def test_feedback_has_the_casinos_habits_and_counts_the_forfeits(write):
    source = "def decide(view):\n    assert view.hand != ('A', 'A')\n    return 'stand'"
    results = tournament(["basic", str(write("bot.py", source))], 12, rules="casino")
    *_, file = write_feedback(results.folder, "out")
    text = " ".join(Page(file.read_text("utf-8")).text.split())
    scores = [(float(row["adjusted"]), row["fault"]) for row in rows(results, "bot")]
    finished = [score for score, fault in scores if not fault]
    cost = sum(finished) / len(finished) - sum(score for score, _ in scores) / len(scores)
    said = re.search(r"by faults\. That cost about ([\d.]+) money per deck, more than all", text)
    assert float(said[1]) == pytest.approx(cost, abs=0.01)
    assert re.search(r"It stands on hard 1[01] against .*, where doubling is better\.", text)
