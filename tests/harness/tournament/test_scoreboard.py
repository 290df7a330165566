"""From scores and faults to totals, ranks and the moment to stop."""

import pytest

from bj_bench.harness.core.batches import batches
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.core.limits import Limits
from bj_bench.harness.core.metrics import MARGIN, WINS
from bj_bench.harness.tournament.gates import StrengthGate
from support.scripted import scripted


def test_totals_and_the_order():
    results, _ = scripted({"low": [1, 2, 3], "high": [7, 5, 9]})
    high, low = results.players
    assert (high.name, high.number, high.wins, high.rounds, high.played) == ("high", 2, 21, 30, 7)
    assert (low.played, results.comparisons[0].difference) == (2, 5)


@pytest.mark.parametrize(("metric", "mean"), [(WINS, 6 / 2), (MARGIN, (2 - 13) / 2)])
def test_a_fault_gets_the_metrics_worst_score(metric, mean):
    (bot,) = scripted({"bot": [6, "crash"]}, metric=metric)[0].players
    assert (bot.played, bot.wins, bot.faults, bot.flags) == (mean, 6, 1, [])


def test_a_disqualified_player_forfeits_the_rest_and_is_not_played_again():
    script = [4, "crash", 4, "time", 4, "crash", *[4] * 294]
    results, runner = scripted({"bot": script}, limits=Limits(faults=2))
    (bot,) = results.players
    assert (bot.wins, bot.faults, bot.flags) == (8, 2, ["disqualified"])
    assert runner.jobs_played == [("bot", 1)]


def test_a_rank_is_a_range_until_every_pair_is_decided():
    scripts = {"a": [5, 6] * 20, "b": [6, 5] * 20, "c": [1, 2] * 20}
    places = {each.name: (each.rank, each.worst_rank) for each in scripted(scripts)[0].players}
    assert places == {"a": (1, 2), "b": (1, 2), "c": (3, 3)}


@pytest.mark.parametrize(
    ("rival", "keys", "decks", "outcome"),
    [
        ([6, 7], {}, 64, "better"),
        ([3, 5], {"tie_margin": 0.5}, 128, "tie"),
        ([3, 5], {}, 600, "undecided"),
    ],
)
def test_a_run_stops_at_the_first_look_that_settles_it(rival, keys, decks, outcome):
    results, _ = scripted({"base": [4] * 600, "rival": rival * 300}, until_decided=True, **keys)
    assert (results.decks["count"], results.comparisons[0].outcome) == (decks, outcome)


def test_a_run_plays_on_while_a_gate_might_still_pass():
    scripts = {"base": [1] * 2000, "a": [5, 7, 4, 5] * 500, "b": [5] * 2000}
    free, _ = scripted(scripts, until_decided=True)
    gated, _ = scripted(scripts, until_decided=True, gates=[StrengthGate("a", "b", None)])
    assert gated.passed and free.decks["count"] == 64 < gated.decks["count"] < 2000


@pytest.mark.parametrize(
    ("count", "long_games", "cuts"), [(2048, False, 16), (2048, True, 2), (50_000, True, 8)]
)
def test_long_games_are_played_in_fewer_batches(count, long_games, cuts):
    decks = GeneratedDecks(count, 6, "seed")
    assert len([*batches(decks, players=2, long_games=long_games)]) == cuts


@pytest.mark.parametrize("players", [1, 40])
@pytest.mark.parametrize("growing", [False, True])
@pytest.mark.parametrize("count", [1, 128, 129, 5000, 3_000_000])
def test_batches_cover_every_deck_once_and_none_is_too_large(count, growing, players):
    cuts = list(batches(GeneratedDecks(count, 1, "seed"), growing=growing, players=players))
    assert [each.start for each in cuts] == [0, *(each.stop for each in cuts[:-1])]
    assert cuts[-1].stop == count and all(0 < len(each) <= 131_072 for each in cuts)
