"""Money in a run's files, and the figures that counters use, against the rounds themselves."""

import csv
import json
import re
import statistics
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from bj_bench.engine import InputError, Rules
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.rules import MAX_BET
from bj_bench.engine.rulesets.outcome import Money, Outcome
from bj_bench.harness import load_results, run
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.core.metrics import MONEY
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.report.games import StoredGames
from bj_bench.harness.report.money import money_facts, money_legend, money_tables
from bj_bench.harness.report.page.plots import Axis
from bj_bench.harness.stats.ratio import Ratio
from bj_bench.harness.tournament.money import MoneyKeeper
from bj_bench.harness.tournament.plan import Plan
from support.runs import CAUTIOUS, SEED, bj_bench, needs_sandbox, player, rows, tournament
from support.scripted import scripted

pytestmark = pytest.mark.usefixtures("unprobed")


def games_of(results, name):
    decks = range(1, results.decks["count"] + 1)
    return [
        game.rounds for game in StoredGames(results).games(player(results, name), decks).values()
    ]


@pytest.mark.parametrize(
    ("rules", "name", "luck"),
    [("casino", "hi_lo", "ignore"), ("casino", "basic", "remove"), ("betting", "basic", "show")],
)
def test_the_figures_follow_from_the_rounds(rules, name, luck):
    results = tournament([name], 12, rules=rules, luck=luck, transcripts=0)
    found, rounds = results.players[0].money, [e for game in games_of(results, name) for e in game]
    gains, bets = [each.gain for each in rounds], [each.bet for each in rounds]
    ranked = sum(float(row[results.ranked_by]) for row in rows(results, name))
    assert (ranked == sum(gains)) == (luck != "remove")
    assert found.edge.value == pytest.approx(ranked / sum(bets))
    assert found.units_per_100_rounds.value == pytest.approx(100 * ranked / 5 / len(rounds))
    assert found.deviation == pytest.approx(statistics.pstdev(gains) / 5)
    assert results.players[0].return_per_bet == pytest.approx(sum(gains) / sum(bets))
    assert load_results(results.folder) == results


@needs_sandbox
def test_halves_stay_exact_beside_the_largest_bets(write):
    bot = write("bot.py", f"{CAUTIOUS}def bet(view): return {MAX_BET - 5}\ninsure = lambda _: True")
    config = {"rules": {"preset": "casino", "max_bet": "none"}, "transcripts": 0}
    config |= {"players": ["basic", str(bot)], "decks": {"count": 6, "seed": SEED}}
    printed = bj_bench("run", write("config.yaml", json.dumps(config)), "--out", "out").stdout
    results = load_results("out")
    page = Path("out/report.html").read_text("utf-8")
    for name in ("basic", "bot"):
        scores = [sum(Fraction(each.gain) for each in game) for game in games_of(results, name)]
        assert any(score.denominator == 2 for score in scores)
        cells = [row["played"] for row in rows(results, name)]
        assert [*map(Fraction, cells)] == scores
        assert all(re.fullmatch(r"-?\d+(\.5)?", cell) for cell in cells)
        assert player(results, name).played == float(sum(scores) / 6)
        for score in scores:
            text = f"{float(score):,.1f}".removesuffix(".0")
            assert f"<td>{text}</td>" in page and text in printed
    assert player(results, "bot").money.deviation > MAX_BET / 10
    assert not re.search(r"\de\+\d", printed + Path("out/leaderboard.md").read_text("utf-8"))
    assert [label for label, _ in Axis(0, 2.5e7).ticks()][-1] == "+25000000"


def figures_of(gains, forfeited=(), **keys):
    """For decks of one pack, and ten rounds of a bet of 5 whose squares add up to 360."""
    count, rules = len(gains), Rules(preset="betting", max_bet=5)
    plan = Plan("", rules, SEED, GeneratedDecks(count, 1, SEED), [], "", MONEY, **keys)
    gains, each = np.array(gains), np.ones(count, int)
    outcome = Outcome(10 * each, 0 * each, 0 * each, Money(gains, 50 * each, 360.0 * each))
    keeper, forfeited = MoneyKeeper(plan), np.array(forfeited, int)
    keeper.add(outcome, 52 * each, played=gains, ranked=gains, forfeited=forfeited, is_new=each > 0)
    return keeper.figures()


def test_n0_score_and_the_risk_of_ruin_are_for_the_mean_and_its_interval():
    found = figures_of([10, 0] * 500, bankroll=100)
    mean, variance = 0.5, 36 - 0.5**2
    assert (found.edge.value, found.units_per_100_rounds.value, found.bankroll) == (0.1, 10, 100)
    assert (found.n0.value, found.score.value) == pytest.approx((143, 1e6 / 143))
    assert found.risk_of_ruin.value == pytest.approx(np.exp(-2 * mean * 100 / variance), rel=0.01)
    lowest = found.units_per_100_rounds.low * 5 / 100
    assert (found.n0.high, found.score.low) == pytest.approx(
        (variance / lowest**2, 1e6 * lowest**2 / variance)
    )
    assert found.risk_of_ruin.low < found.risk_of_ruin.value < found.risk_of_ruin.high < 1


def test_a_forfeit_is_bet_and_lost_over_a_round_for_every_four_cards():
    found = figures_of([10, -65], forfeited=[1])
    assert found.edge.value == -55 / (50 + 65)
    assert found.units_per_100_rounds.value == pytest.approx(100 * -11 / 23)
    assert (5 * found.deviation) ** 2 == pytest.approx((360 + 13 * 25) / 23 - (55 / 23) ** 2)


@pytest.mark.parametrize(
    ("gains", "cells", "is_doubted"),
    [
        ([10, 0] * 500, r"143 6,993\.01 6\.1% \d\.\d% to \d+\.\d%", False),
        ([10, 0] * 15, r"143\? 6,993\.01\? 6\.1%\? \S+ to 100%", True),
        ([-10, 0] * 15, r"- - 100% \S+ to 100%", False),
        ([-10, 0] * 500, "- - 100% no edge", False),
    ],
)
def test_the_reports_say_how_sure_the_edge_is(gains, cells, is_doubted):
    results, _ = scripted({"bot": [1]})
    object.__setattr__(bot := results.players[0], "money", figures_of(gains, bankroll=100))
    _, (_, _, *risks) = money_tables(results)
    assert re.fullmatch(cells, " ".join(column.cells[0] for column in risks))
    assert risks[2].heading == "risk of ruin\nwith 100"
    assert ("includes zero" in " ".join(money_legend(results))) == is_doubted
    assert ("may have no edge" in str(money_facts(results, bot))) == is_doubted


@pytest.mark.long
def test_every_report_of_a_casino_season_has_them(write):
    config = {"rules": "casino", "bankroll": 2500, "players": ["basic", "cautious"]}
    config |= {"decks": {"count": 100, "seed": SEED}, "transcripts": 0, "history": "history.json"}
    config |= {"gates": [{"player": "cautious", "beats": "basic"}, "no_faults"]}
    first = run(config)
    done = bj_bench(
        "run", write("config.yaml", json.dumps(config)), "--out=out", "--seed=2", "--details"
    )
    results = load_results("out")
    assert (done.returncode, [gate.passed for gate in results.gates]) == (1, [False, True])
    moved = results.season.movements["basic"].difference
    assert moved == player(results, "basic").adjusted - player(first, "basic").adjusted

    assert bj_bench("publish", "out", "--out", "site").returncode == 0
    assert bj_bench("feedback", "out", "--out", "marks").returncode == 0
    files = ["out/report.html", "out/leaderboard.md", "out/junit.xml", "site/index.html"]
    files += ["site/leaderboard.md", "marks/entrants/basic.html"]
    texts = [Path(file).read_text("utf-8") for file in files]
    money = player(results, "basic").money
    for text in (" ".join(done.stdout.split()), results._repr_html_(), *texts):
        assert f"{money.edge.value:+.3%}" in text and "2,500 (500 units)" in text
    site = json.loads(Path("site/standings.json").read_text("utf-8"))
    assert site["players"][0]["money"] == results.as_json()["players"][0]["money"]
    with Path("marks/marks.csv").open(encoding="utf-8-sig") as file:
        marks = {row["player"]: row["edge_percent"] for row in csv.DictReader(file)}
    assert marks["basic"] == f"{100 * money.edge.value:.4f}"


@needs_sandbox
def test_a_player_with_no_rank_has_none_and_its_forfeits_are_whole(write):
    results = tournament(
        ["basic", str(write("broken.py", "def"))], 2, rules="casino", transcripts=0
    )
    worst = player(results, "broken").played
    assert [row["played"] for row in rows(results, "broken")] == [f"{worst:.0f}"] * 2
    assert (player(results, "broken").money, money_tables(results)[0][0].cells) == (None, ["basic"])


def test_the_other_rule_sets_store_no_setting_of_the_casinos_and_need_no_bankroll():
    results, _ = scripted({"bot": [1]})
    assert "peek" not in results.as_json()["rules"] and money_tables(results) == []
    with pytest.raises(InputError, match="no bets; remove `bankroll`"):
        tournament(["basic"], bankroll=100)


@pytest.mark.long
def test_the_edges_intervals_hold_the_exact_return_of_standing_on_17():
    """With a fresh shoe for every round, an independent calculator gives -5.675648%."""
    rules = Rules(preset="casino", reshuffle=True, max_bet=5)
    decks = shuffled_decks(SEED, range(4000), 6)
    entrant = Entrant.built_in("threshold")
    result = Job(entrant, decks, rules, metric=MONEY, luck_wanted=len(decks))()
    money, intervals = result.outcome.money, []
    for part in np.split(np.arange(len(decks)), 10):
        ratio = Ratio(1000)
        ratio.add(np.rint(1000 * (money.gained - result.luck.total)[part]), money.staked[part])
        intervals.append(ratio.interval(50, 390))
    assert all(low < -0.05675648 < high < 0 for low, high in intervals)
