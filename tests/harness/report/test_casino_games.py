"""What `show`, the page and the feedback make of the casino's rounds."""

import json
import re
from dataclasses import replace

import pytest

from bj_bench.harness import rebuild_reports, replay, write_feedback
from bj_bench.harness.cli.terminal.rounds import round_lines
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
        "round player croupier hit stand double split surrender cost",
        "8, 3, 10 : 21 6, K, 3 : 19 won 10",
        "8, K : 18 6, K, 3 : 19 lost 5",
        "in all bet 5, won 5 (+5 so far)",
        "2 K, 6 : 16 A insure -0.50, decline 0.00 insures 0.50",
        "K, 6 : 16 A, 9 : 20 lost 2.5",
        "insurance lost 2.5",
        "3 A, K : 21 5, 5 : 10 bet 5, won 7.5 (+7.5 so far)",
    ):
        assert line in shown
    heading, split = (next(e for e in lines if word in e) for word in ("croupier", "8, 8 : 16"))
    assert heading.index("surrender") + len("surrender") == split.index("-2.50") + len("-2.50")


@pytest.mark.parametrize("rules", ["workshop", "betting", {"preset": "casino", "surrender": True}])
def test_show_fits_80_columns_with_every_figure_however_large_the_bets(rules):
    results = tournament(["random"], 1, rules=rules, luck="ignore", transcripts=0)
    (game,) = replay(results.folder, 1)
    for times in (1, 1000):
        scaled = [
            replace(each, values=type(each.values)(*(times * value for value in each.values)))
            for each in game.decisions
        ]
        lines = [line.plain for line in round_lines(replace(game, decisions=scaled))]
        assert max(map(len, lines)) <= 80
        words = iter(" ".join(lines).replace(",", "").split())
        decimals = 2 if game.rules.spec.has_offers else 3
        figures = [f"{v:z.{decimals}f}" for each in scaled for v in each.values.offered.values()]
        assert figures and all(figure in words for figure in figures)  # in this order


@needs_sandbox
def test_the_pages_replay_has_the_same_and_is_written_again_alike(casino):
    data = re.search('<script id="games".*?>(.*?)</script>', read(casino, "report.html"))[1]
    ((_, games),) = json.loads(data)["players"]
    rounds, score, _, decisions, _ = games["1"]
    split = [["8310", 21, ["split", "double"], 10], ["8K", 18, ["split", "stand"], -5]]
    assert rounds == [
        [split, ["6K3", 19], 1, 5, 5],
        [[["K6", 16, ["surrender"], -2.5]], ["A9", 20], -1, 5, -5, 2.5, -2.5],
        [[["AK", 21, [], 7.5]], ["55", 10], 1, 5, 7.5],
    ]
    assert score == 7.5
    assert [hand for _, hand, *_ in decisions[::3]] == ["pair 8", "insurance"]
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
    assert float(said[1]) == pytest.approx(cost, rel=0.02)  # less the luck before each fault
    assert re.search(r"It stands on hard \d+ to \d+ against .*, where hitting is better\.", text)
