"""Opening a run again, replaying its games, and naming a player's habits."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bj_bench.engine import InputError, transcript
from bj_bench.harness import check, load_results, replay, run
from support.runs import SEED, bj_bench, needs_sandbox, rows, tournament, transcripts


def test_results_read_back_whole():
    results = tournament(["cautious", {"builtin": "threshold", "params": {"limit": 14}}])
    assert load_results(results.folder) == results


@pytest.mark.parametrize("rules", ["workshop", {"top": "last", "out_of_cards": "void"}])
def test_any_deck_replays_as_it_was_played(rules):
    results = tournament(["random", "basic"], 300, rules=rules, transcripts="all")
    for deck in (1, 128, 129, 300):
        games = [transcript(each.player, each.rounds) for each in replay(results.folder, deck)]
        assert "==========\n".join(games).encode() == transcripts(results)[f"deck_{deck:03}.txt"]


def test_a_run_of_deck_files_replays_without_them_and_with_the_exact_values(write):
    write("decks/a.txt", "K;9;Q;9")
    write("decks/b.txt", "K;K;6;7;4")
    results = run(write("c.yaml", "{decks: {files: decks}, players: [cautious], transcripts: 0}"))
    shutil.rmtree("decks")
    ((decision,),) = (game.decisions for game in replay(results.folder, 2))
    assert (decision.action, decision.values, decision.cost) == ("stand", (0.5, 0), 0.5)

    shown = " ".join(bj_bench("show", results.folder, 2).stdout.split())
    assert "1 K, 6 : 16 K 0.500 0.000 stands 0.500 K, 6 : 16 K, 7 : 17 lost (0 : 1)" in shown


def test_values_are_in_the_runs_metric(write):
    write("deck.txt", "K;K;6;7;4")
    results = run(write("c.yaml", "{decks: {files: deck.txt}, players: [basic], metric: margin}"))
    assert replay(results.folder, 1)[0].decisions[0].values == (0, -1)


@needs_sandbox
def test_a_replay_ends_at_a_fault_and_makes_no_move_up(write):
    bot = write("bot.py", "def decide(view):\n    assert len(view.history) < 3\n    return 'stand'")
    results = tournament([str(bot)], 200, limits={"faults": 2})
    (faulted,) = replay(results.folder, 2)
    assert len(faulted.rounds) == int(rows(results, "bot")[1]["rounds"]) >= 3
    assert (faulted.fault.kind, faulted.decisions[-1].round) == ("exception", 3)
    assert all(replay(results.folder, deck)[0].disqualified for deck in (3, 200))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "results.json: has format 99; this version reads 1"),
        ({"players": [{}]}, "results.json: players.0.name: Field required"),
        ({"decks": {}}, "results.json: decks.count: must be a whole number"),
        ({"decks": {"count": 9, "packs": 1}}, "run.sqlite: deck 6 is missing"),
        ({}, "the deck's number must be a whole number from 1 to 5, not 6"),
    ],
)
def test_a_damaged_run_is_bad_input(change, message):
    results = tournament(["cautious"], luck="ignore")
    (results.folder / "results.json").write_text(json.dumps(results.as_json() | change))
    with pytest.raises(InputError, match=message):
        replay(results.folder, 6)


def test_what_is_missing_is_named():
    folder = tournament(["cautious"], luck="ignore").folder
    with pytest.raises(
        InputError, match="no player is called 'cautios'; the nearest is 'cautious'"
    ):
        replay(folder, 1, ["cautios"])
    (folder / "run.sqlite").write_text("not a database at all")
    with pytest.raises(InputError, match=r"run\.sqlite: file is not a database"):
        replay(folder, 1)
    with pytest.raises(InputError, match="runs: not a run's folder"):
        replay("runs", 1)


@needs_sandbox
def test_the_check_finds_a_planted_habit(write):
    source = "def decide(view): return 'hit' if view.total < 12 or view.total == 20 else 'stand'"
    checkup = check(write("bot.py", source), decks=40, seed=SEED)
    assert (
        checkup.habits[0].description
        == "hits hard 20 against any up card, where standing is better"
    )
    assert checkup.habits[0].cost > 0.2
    assert not check("custom", decks=20, seed=SEED).habits


@pytest.mark.parametrize(
    "other", [{"decks": {"count": 5, "seed": "another"}}, {"rules": {"top": "last"}}, {"limit": 13}]
)
def test_another_runs_database_is_refused(other):
    def folder(limit=12, **keys):
        players = [{"builtin": "threshold", "params": {"limit": limit}}]
        return tournament(players, luck="ignore", **keys).folder

    shutil.copy(folder(**other) / "run.sqlite", ours := folder())
    for command in (("show", ours, 1), ("report", ours)):
        assert "run.sqlite: does not belong to the results.json" in bj_bench(*command).stderr


def test_a_stored_deck_that_has_changed_is_refused(write):
    write("deck.txt", "K;9;Q;9")
    folder = tournament(["cautious"], decks={"files": "deck.txt"}).folder
    with closing(sqlite3.connect(folder / "run.sqlite")) as database, database:
        database.execute("UPDATE batches SET cards = x'0c080b07'")
    with pytest.raises(InputError, match=r"its copy of deck\.txt is damaged"):
        replay(folder, 1)
