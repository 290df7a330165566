"""Run folders that a release wrote open whole, and their seeds still give the same games."""

import csv
import hashlib
import json
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from bj_bench.engine import RANKS, InputError, Rules, play_game, transcript
from bj_bench.harness import load_results, rebuild_reports, replay, run
from bj_bench.harness.entrants.kinds import BuiltIn, Module
from bj_bench.harness.store.migrations.fingerprints import RELEASED_PLAYERS
from support.runs import bj_bench, needs_kernel, write_config

FINISHED = ["files", "fault", "betting"]
UNFINISHED = ["unfinished", "unfinished_betting"]


def assert_holds(found, stored, place="results", tolerance=0):
    """Every stored value is there. Later versions may add keys."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(found[key], value, f"{place}.{key}", tolerance)
    elif isinstance(stored, list):
        for index, pair in enumerate(zip(found, stored, strict=True)):
            assert_holds(*pair, f"{place}.{index}", tolerance)
    elif isinstance(stored, float):
        assert found == pytest.approx(stored, rel=tolerance, abs=tolerance), place
    else:
        assert found == stored, place


def stored_results(folder):
    return json.loads(Path(folder, "results.json").read_text())


def stored_rows(folder):
    with Path(folder, "decks.csv").open(newline="") as file:
        return [row | {"adjusted": float(row["adjusted"])} for row in csv.DictReader(file)]


def contents(folder):
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    return {file.relative_to(folder): file.read_bytes() for file in files}


def assert_same_games(ours, theirs):
    """Ranks, intervals and gates are left out, as later versions correct some of them.

    In the release, an adjusted score's last digit depended on the machine's linear algebra.
    """
    assert contents(f"{ours}/transcripts") == contents(f"{theirs}/transcripts")
    assert_holds(stored_rows(ours), stored_rows(theirs), "decks.csv", tolerance=0.005)
    found, stored = stored_results(ours), stored_results(theirs)
    for results in (found, stored):
        results["players"].sort(key=lambda player: player["number"])
        results["differences"] = {
            each["player"]: each["difference"] for each in results["comparisons"]
        }
    for key in ("versions", "comparisons", "pairs", "gates"):
        del stored[key]
    for player in stored["players"]:
        for key in ("rank", "worst_rank", "low", "high", "ruined"):
            del player[key]
        if player["sha256"] in RELEASED_PLAYERS:
            del player["sha256"]
        for fault in player["fault_reports"]:
            del fault["traceback"]  # each Python words it differently
    assert_holds(found, stored, tolerance=0.005)


@pytest.mark.parametrize("name", FINISHED)
def test_load_results_gives_every_stored_value(name):
    assert_holds(load_results(f"runs/{name}").as_json(), stored_results(f"runs/{name}"))


@pytest.mark.parametrize("name", FINISHED)
def test_report_rebuilds_the_same_figures(name):
    folder, before = Path("runs", name), contents(f"runs/{name}")
    for file in rebuild_reports(folder):
        file.unlink()
    assert bj_bench("report", folder).returncode == 0
    assert contents(folder).keys() == before.keys()
    page, markdown = (
        (folder / file).read_text("utf-8") for file in ("report.html", "leaderboard.md")
    )
    for player in stored_results(folder)["players"]:
        for figure in (player["name"], f"{player['played']:.3f}", f"{player['high']:.3f}"):
            assert figure in page and figure in markdown
    for file in ("results.json", "decks.csv", "run.sqlite"):
        assert (folder / file).read_bytes() == before[Path(file)]


@pytest.mark.parametrize(("name", "deck"), [("files", 2), ("fault", 8), ("betting", 12)])
def test_show_prints_what_it_did(name, deck):
    def words(text):
        return [float(word) if word.lstrip("-")[1:2] == "." else word for word in text.split()]

    shown, stored = bj_bench("show", f"runs/{name}", deck).stdout, Path(f"show/{name}.txt")
    assert_holds(words(shown), words(stored.read_text("utf-8")), "show", tolerance=0.005)


@pytest.mark.parametrize("name", FINISHED)
def test_the_stored_moves_replay_as_the_stored_rows_and_transcripts(name):
    folder, results = Path("runs", name), load_results(f"runs/{name}")
    rows = {(int(row["deck"]), row["player"]): row for row in stored_rows(folder)}
    first_transcripts = (folder / "transcripts/deck_1.txt").read_text()
    count = results.decks["count"]
    for deck in {1, min(10, count), min(129, count), count}:  # 129 begins the second batch
        for game in replay(folder, deck):
            row = rows[deck, game.player]
            assert len(game.rounds) == int(row["rounds"])
            assert bool(game.fault or game.disqualified) == bool(row["fault"])
            if not row["fault"]:
                assert sum(each.winner == "player" for each in game.rounds) == int(row["wins"])
            if deck == 1 and not row["fault"]:
                _name, rounds = transcript("", game.rounds, pot=results.rules.pot).split("\n", 1)
                assert rounds in first_transcripts


@needs_kernel
@pytest.mark.parametrize("name", FINISHED)
def test_a_seed_gives_the_same_decks_and_games(name):
    assert_same_games(run(f"{name}.yaml", out="again", workers=1).folder, f"runs/{name}")


@needs_kernel
@pytest.mark.parametrize("name", FINISHED)
def test_resuming_a_finished_run_gives_its_results(name):
    assert run(f"{name}.yaml", out=f"runs/{name}", resume=True) == load_results(f"runs/{name}")


@needs_kernel
@pytest.mark.parametrize("name", UNFINISHED)
def test_an_unfinished_run_ends_as_the_release_ended_it(name):
    assert bj_bench("run", f"{name}.yaml", "--resume").returncode == 0
    assert_same_games(f"runs/{name}", f"resumed/{name}")
    assert Path(f"runs/{name}/run.log").read_text().count("soft, decks 1 to 128") == 1
    assert load_results(f"runs/{name}").limits.fault_rate == 0
    assert replay(f"runs/{name}", 1)


@needs_kernel
def test_a_new_version_number_does_not_block_resuming():
    file = "runs/unfinished_betting/unfinished/progress.sqlite"
    with closing(sqlite3.connect(file)) as store, store:
        older = "UPDATE notes SET json = replace(json, '\"0.1.0\"', '\"0.0.9\"') WHERE json LIKE ?"
        assert store.execute(older, ['%"0.1.0"%']).rowcount == 1
    assert run("unfinished_betting.yaml", resume=True, workers=1).decks["count"] == 130


@needs_kernel
def test_a_changed_player_blocks_resuming_by_name_and_leaves_the_folder_intact():
    before = contents("runs/unfinished")
    Path("bots/soft.py").write_text(Path("bots/fragile.py").read_text())
    with pytest.raises(InputError, match=r"cannot be resumed, .* change to the player 'soft'"):
        run("unfinished.yaml", resume=True)
    assert contents("runs/unfinished") == before


@needs_kernel
def test_a_flipped_bit_in_a_stored_job_is_noticed_though_it_has_no_checksum():
    file = "runs/unfinished_betting/unfinished/progress.sqlite"
    with closing(sqlite3.connect(file)) as store, store:
        (arrays,) = store.execute("SELECT arrays FROM jobs WHERE rowid = 1").fetchone()
        flipped = bytes([arrays[0], arrays[1] ^ 1]) + arrays[2:]  # 256 more wins on deck 1
        store.execute("UPDATE jobs SET arrays = ? WHERE rowid = 1", [flipped])
    assert_same_games(
        run("unfinished_betting.yaml", resume=True).folder, "resumed/unfinished_betting"
    )


def begun_by_the_release(name, entry, **keys):
    """The config of an unfinished run, whose player had the source of a released built-in one."""

    def interrupt(*_):
        raise KeyboardInterrupt

    (released,) = (sha256 for sha256, each in RELEASED_PLAYERS.items() if each == name)
    config, kind = (
        write_config([entry], 1, luck="ignore", **keys),
        BuiltIn if entry == name else Module,
    )
    with patch.object(kind, "sha256", lambda _: released), pytest.raises(KeyboardInterrupt):
        run(config, out="old", progress=interrupt, workers=1)
    return config


@pytest.mark.parametrize("name", ["counter", "custom"])
@pytest.mark.long
def test_a_built_in_player_whose_moves_are_the_same_does_not_block_resuming(name):
    results = run(begun_by_the_release(name, name, rules="betting"), out="old", resume=True)
    assert results.players[0].sha256 == BuiltIn(name).sha256()
    assert replay("old", 1)[0].rounds


@pytest.mark.parametrize(
    ("name", "entry"),
    [("custom", "custom"), pytest.param("basic", "bots/soft.py", marks=needs_kernel)],
)
@pytest.mark.long
def test_customs_network_blocks_resuming_and_so_does_a_changed_copy_of_a_player(name, entry):
    with pytest.raises(InputError, match=r"cannot be resumed, .* change to the player"):
        run(begun_by_the_release(name, entry), out="old", resume=True)


@pytest.mark.parametrize("name", RELEASED_PLAYERS.values())
def test_those_built_in_players_do_make_the_moves_that_they_did(name):
    by_the_release = {
        "basic": "808398945b96",
        "counter": "7e397bf1af82",
        "custom": "d20d8f27ccfb",
        "random": "72ecf7b5bfde",
    }
    module = import_module(f"bj_bench.players.{name}")
    bets = {"bet": module.bet} if name == "custom" else {}
    decks = [[RANKS[n * step % 53 % 13] for n in range(1, 53)] for step in range(2, 9)]
    games = [
        play_game(deck, module.decide, rules=rules, **bets)
        for rules in (Rules(soft_17="hit"), Rules(preset="betting"))
        for deck in decks
    ]
    assert hashlib.sha256(repr(games).encode()).hexdigest().startswith(by_the_release[name])
