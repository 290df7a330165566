"""Runs that rank by desirability."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

from bj_bench.engine import InputError, Rules
from bj_bench.engine.luck.tracker import Luck
from bj_bench.engine.rulesets.outcome import Money, Outcome
from bj_bench.harness import run
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.core.faults import Fault
from bj_bench.harness.core.limits import Usage
from bj_bench.harness.core.metrics import DESIRABILITY, MONEY, default_tie_margin
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.entrants.kinds import BuiltIn, Unplayable
from bj_bench.harness.jobs.job import JobResult
from bj_bench.harness.report.verdict import verdict
from bj_bench.harness.tournament.gates import StrengthGate
from bj_bench.harness.tournament.plan import Plan
from bj_bench.harness.tournament.scoreboard import Scoreboard
from bj_bench.harness.tournament.tournament import Tournament
from support.runs import SEED, bj_bench, player, tournament

CASINO_RUN = {"rules": "casino", "metric": "desirability", "transcripts": 0}


class CoinGames:
    """Each shoe has 40 tosses of a coin. A bettor is a bet, an edge, and the decks it forfeits."""

    def __init__(self, bettors):
        self.bettors = bettors

    def map(self, jobs, wanted):
        return ((job, self.result(job, *self.bettors[job.entrant.name])) for job in jobs)

    def result(self, job, bet, edge, crashes=()):
        size, rng = len(job.decks), np.random.default_rng(job.first_deck)
        decks = job.first_deck + np.arange(size)
        rounds = np.where(np.isin(decks, crashes), 0, 40)
        wins = (rounds > 0) * (rng.random((size, 40)) < (1 + edge) / 2).sum(axis=1)
        money = Money(bet * (2 * wins - rounds), bet * rounds, bet**2.0 * rounds)
        luck = 0.9 * (money.gained - edge * money.staked)
        return JobResult(
            Outcome(wins, rounds - wins, 0 * wins, money),
            [Fault(deck, 1, "exception", "", "") for deck in crashes if deck in decks],
            *([], b"", Usage(), job.entrant.name.encode(), np.zeros((size, 1), np.uint8)),
            Luck(luck, money.squares),
            contested=0,
        )


def tossed(bettors, decks, *, max_bet=50, is_code=False, luck="remove", **keys):
    kind = Unplayable("", "", is_confined=True) if is_code else BuiltIn("basic")
    entrants = [Entrant(name, "basic", kind) for name in bettors]
    rules, shoes = Rules(preset="casino", max_bet=max_bet), GeneratedDecks(decks, 6, SEED)
    keys = {"metric": DESIRABILITY, "tie_margin": 0.1, "luck": luck} | keys
    plan = Plan("", rules, SEED, shoes, entrants, entrants[0].name, **keys)
    scoreboard = Scoreboard(Tournament(plan, None, CoinGames(bettors)))
    list(scoreboard.follow())
    return scoreboard.results(Path(), outputs={})


def test_betting_more_wins_money_but_not_desirability():
    bettors = {"skilled": (5, 0.02), "bold": (50, 0.01)}
    assert tossed(bettors, 500, metric=MONEY).comparisons[0].outcome == "better"
    results = tossed(bettors, 500)
    assert [(each.name, each.rank) for each in results.players] == [("skilled", 1), ("bold", 2)]
    assert results.comparisons[0].outcome == "worse"


def test_bets_in_proportion_tie_once_rare_decks_are_ruled_out():
    bettors = {"flat 5": (5, 0.002), "flat 50": (50, 0.002)}
    (found,) = tossed(bettors, 10_000, until_decided=True).comparisons
    assert (found.outcome, found.difference) == ("tie", pytest.approx(0, abs=1e-4))
    assert tossed(bettors, 300).comparisons[0].outcome == "undecided"


@pytest.mark.parametrize("luck", ["remove", "show", "ignore"])
@pytest.mark.parametrize("edge", [0.3, -0.6])
def test_crashing_never_pays(edge, luck):
    results = tossed({"sound": (5, edge), "shaky": (5, edge, [7])}, 1000, luck=luck)
    sound, shaky = results.players
    assert (sound.name, shaky.faults) == ("sound", 1) and shaky.played < sound.played - 20
    if edge > 0:
        assert shaky.money.score.value == pytest.approx(getattr(shaky, results.ranked_by) ** 2)


def test_as_played_only_the_bound_on_a_deck_is_trusted():
    bettors = {"weak": (50, -0.1), "strong": (50, 0.1)}
    short, long = (tossed(bettors, decks, luck="ignore").comparisons[0] for decks in (30, 1000))
    assert (short.test, short.outcome, long.outcome) == ("bounded", "undecided", "better")
    assert long.low < 200 < long.high


@pytest.mark.parametrize("is_code", [False, True])
def test_a_gate_allows_for_unseen_forfeits_only_by_code(is_code):
    gates = [StrengthGate("new", "old", 0.1, DESIRABILITY)]
    results = tossed({"old": (5, 0.01), "new": (5, 0.02)}, 500, is_code=is_code, gates=gates)
    assert (results.comparisons[0].outcome, results.passed) == ("better", not is_code)
    assert ("One forfeit" in " ".join(verdict(results).sentences)) == is_code


def test_lowering_a_roomy_max_bet_settles_a_run_as_its_verdict_says():
    bettors = {"old": (5, 0.01), "new": (5, 0.02)}
    for max_bet, outcome in ((5000, "undecided"), (50, "better")):
        results = tossed(bettors, 500, max_bet=max_bet)
        assert results.comparisons[0].outcome == outcome
        assert ("Set max_bet" in " ".join(verdict(results).sentences)) == (max_bet > 50)


def test_the_tie_margin_is_the_same_for_a_game_of_any_length():
    assert default_tie_margin(Rules(preset="casino", rounds=1), "desirability", 1) == 0.1


def test_rules_without_bets_refuse_it():
    with pytest.raises(InputError, match="Desirability needs bets, so set `rules: casino`"):
        tournament(["basic"], metric="desirability")


@pytest.mark.long
def test_deck_files_a_confirmation_and_a_season_rank_by_it(write):
    write("deck.txt", "2;3;4;5;6;7;8;9;10;J;Q;K;A;" * 4)
    config = "{rules: betting, metric: desirability, players: [random, basic], history: past.json, "
    config += f"decks: {{files: deck.txt, seed: {SEED}}}, confirm: {{count: 200}}}}"
    results = run(write("config.yaml", config))
    fresh = results.confirmation
    assert (results.unit, results.comparisons[0].outcome) == ("desirability", "undecided")
    assert (fresh.unit, fresh.comparisons[0].outcome) == ("desirability", "better")
    (record,) = json.loads(Path("past.json").read_text("utf-8"))["runs"]
    assert record["conditions"]["metric"] == "desirability"
    assert record["players"][0]["score"] == results.players[0].played


def test_a_run_reports_desirability_but_values_games_in_money():
    gates = [{"player": "hi_lo", "beats": "threshold"}]
    results = tournament(["threshold", "hi_lo"], 100, gates=gates, **CASINO_RUN)
    counter, folder = player(results, "hi_lo"), results.folder
    gain = counter.money.units_per_100_rounds.value / 100
    assert counter.adjusted == pytest.approx(1000 * gain / counter.money.deviation)
    assert counter.low < counter.adjusted < counter.high and results.passed
    assert json.loads((folder / "results.json").read_text("utf-8"))["metric"] == "desirability"

    with (folder / "decks.csv").open(newline="", encoding="utf-8") as file:
        money = [float(e["played"]) for e in csv.DictReader(file) if e["player"] == "hi_lo"]
    per_round = sum(money) / counter.rounds / 5
    assert counter.played == pytest.approx(1000 * per_round / counter.money.deviation)
    page = (folder / "report.html").read_text("utf-8")
    assert "difference in desirability" in page and "desirability per deck" not in page
    assert "the money to expect" in " ".join(bj_bench("show", folder, 1).stdout.split())
