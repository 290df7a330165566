"""Run folders that a release wrote open whole, and their seeds still give the same games."""

import csv
import hashlib
import json
import re
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from bj_bench.engine import RANKS, InputError, Rules, play_game, transcript
from bj_bench.harness import load_results, publish, rebuild_reports, replay, run, write_feedback
from bj_bench.harness.entrants.kinds import BuiltIn, Module
from bj_bench.harness.store.migrations.fingerprints import RELEASED_PLAYERS
from bj_bench.players import BUILT_IN
from support.runs import bj_bench, needs_kernel, write_config
from support.surface import FIRST, SECOND

ABSENT = "Wren"  # handed in nothing, which the release counted as a fault


def runs(first=(), second=()):
    """Repeat a test for each of these runs of the two releases."""
    cases = [(FIRST, name) for name in first] + [(SECOND, name) for name in second]
    return pytest.mark.parametrize(("release", "name"), cases)


each_finished_run = runs(["files", "fault", "betting"], ["casino", "season", "students"])
of_the_second_release = pytest.mark.parametrize("release", [SECOND])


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
    elif place.endswith(".message"):
        assert f"{found};".startswith(f"{stored};"), place  # another remedy may have been added
    else:
        assert found == stored, place


def stored_results(folder):
    return json.loads(Path(folder, "results.json").read_text())


def stored_rows(folder):
    with Path(folder, "decks.csv").open(newline="") as file:
        return [row | {"adjusted": float(row["adjusted"] or 0)} for row in csv.DictReader(file)]


def contents(folder):
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    return {file.relative_to(folder): file.read_bytes() for file in files}


def assert_same_games(ours, theirs):
    """Ranks, intervals and gates are left out, as later versions correct some of them.

    In the release, an adjusted score's last digit depended on the machine's linear algebra.
    Nor was the luck taken out of a forfeited deck, so what rests on that is left out too.
    """
    transcripts = {
        file: re.sub(rf"({ABSENT}]\n.Deck forfeited: ).*]".encode(), rb"\1did not play]", text)
        for file, text in contents(f"{theirs}/transcripts").items()
    }
    assert contents(f"{ours}/transcripts") == transcripts
    rows = stored_rows(theirs)
    for row in rows:
        if row["fault"]:
            del row["adjusted"]
        if row["player"] == ABSENT:
            row["fault"] = "did_not_play"
    assert_holds(stored_rows(ours), rows, "decks.csv", tolerance=0.005)
    assert_same_results(stored_results(ours), stored_results(theirs))


def assert_same_results(found, stored):
    if confirmation := stored.pop("confirmation", None):
        assert_same_results(found["confirmation"], confirmation)
    if season := stored.pop("season", None):
        assert_holds(found["season"]["movements"], season["movements"], tolerance=0.005)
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
        for figure in (player.get("money") or {}).values():
            if isinstance(figure, dict):
                del figure["low"], figure["high"]
        if player["faults"] and player["adjusted"] is not None:
            del player["adjusted"]
            if stored["ranked_by"] == "adjusted":
                player.pop("money", None)
                stored["differences"].pop(player["name"], None)
        if player["name"] == ABSENT:
            player |= {"faults": 0, "fault_reports": [], "flags": []}
        if player["source"] in BUILT_IN:
            del player["sha256"]
        for fault in player["fault_reports"]:
            del fault["traceback"]  # each Python words it differently
    assert_holds(found, stored, tolerance=0.005)


@each_finished_run
def test_load_results_gives_every_stored_value(name):
    assert_holds(load_results(f"runs/{name}").as_json(), stored_results(f"runs/{name}"))


@each_finished_run
def test_report_rebuilds_the_same_figures(name):
    folder, before = Path("runs", name), contents(f"runs/{name}")
    reports = {file.relative_to(folder) for file in rebuild_reports(folder)}
    for file in reports:
        (folder / file).unlink()
    assert bj_bench("report", folder).returncode == 0
    assert contents(folder).keys() == before.keys() | reports
    page, markdown = (
        (folder / file).read_text("utf-8") for file in ("report.html", "leaderboard.md")
    )
    for player in stored_results(folder)["players"]:
        started = all(fault["kind"] != "start" for fault in player["fault_reports"])
        has_interval = name not in ("casino", "students")  # where some are shown as unbounded
        shown = ["played"] * started + ["high"] * has_interval
        for text in (player["name"], *(f"{player[key]:.3f}" for key in shown)):
            assert text in page and text in markdown
    for file in ("results.json", "decks.csv", "run.sqlite"):
        assert (folder / file).read_bytes() == before[Path(file)]


@pytest.mark.parametrize(
    ("release", "name", "arguments"),
    [
        (FIRST, "files", [2]),
        (FIRST, "fault", [8]),
        (FIRST, "betting", [12]),
        (SECOND, "casino", [2, "--player", "hi_lo"]),
    ],
)
def test_show_prints_the_figures_that_it_did(name, arguments):
    def figures(text):
        return sorted(map(float, re.findall(r"-?\d+\.\d+", text)))

    shown = bj_bench("show", f"runs/{name}", *arguments).stdout
    stored = Path(f"show/{name}.txt").read_text("utf-8")
    assert_holds(figures(shown), figures(stored), "show", tolerance=0.005)


@each_finished_run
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
@each_finished_run
@pytest.mark.long
def test_a_seed_gives_the_same_decks_and_games(name):
    if name == "season":
        Path("before/season.json").replace("season.json")
    margin = stored_results(f"runs/{name}")["tie_margin"]  # the default now shrinks with the game
    again = run(f"{name}.yaml", out="again", workers=1, tie_margin=margin)
    assert_same_games(again.folder, f"runs/{name}")


@needs_kernel
@each_finished_run
def test_resuming_a_finished_run_gives_its_results(name):
    assert run(f"{name}.yaml", out=f"runs/{name}", resume=True) == load_results(f"runs/{name}")


@needs_kernel
@runs(["unfinished", "unfinished_betting"], ["unfinished", "unfinished_season"])
def test_an_unfinished_run_ends_as_the_release_ended_it(release, name):
    log = Path(f"runs/{name}/unfinished/run.log").read_text()
    assert bj_bench("run", f"{name}.yaml", "--resume").returncode == 0
    assert_same_games(f"runs/{name}", f"resumed/{name}")
    assert replay(f"runs/{name}", 1)
    before, _, since = Path(f"runs/{name}/run.log").read_text().partition(log)
    jobs = [set(re.findall(r"INFO (.*): played", each)) for each in (log, since)]
    if release == FIRST:  # whose jobs with a fault cannot be checked, and are played again
        assert "soft, decks 1 to 128" in jobs[0] - jobs[1]
        assert load_results(f"runs/{name}").limits.fault_rate == 0
    else:
        assert jobs[0] and not (before or jobs[0] & jobs[1])


@needs_kernel
@of_the_second_release
@pytest.mark.long
def test_a_resumed_run_with_faults_has_the_scores_of_a_new_run_and_its_old_tie_margin():
    resumed = run("unfinished.yaml", resume=True)
    new = run("unfinished.yaml", seed=resumed.seed, out="new")
    assert_holds(stored_rows(resumed.folder), stored_rows(new.folder), "decks.csv", 0.005)
    assert (resumed.tie_margin, new.tie_margin) == (0.25, 0.085)


@of_the_second_release
def test_a_run_that_had_added_itself_to_its_history_is_not_added_again():
    file = Path("unfinished_season.json")
    (before,) = json.loads(file.read_text())["runs"]
    run("unfinished_season.yaml", resume=True)
    (after,) = json.loads(file.read_text())["runs"]
    assert (after["id"], after["date"]) == (before["id"], before["date"])


@needs_kernel
@of_the_second_release
def test_a_season_goes_on_and_no_entry_has_changed():
    before = json.loads(Path("season.json").read_text())["runs"]
    with patch("bj_bench.harness.entrants.kinds.hash_source", lambda *paths: paths[0].name):
        season = run("season.yaml").season  # as if every built-in player's source were edited
    assert json.loads(Path("season.json").read_text())["runs"][:2] == before
    assert len(season.runs) == 3
    assert [each.entry for each in season.movements.values()] == ["same"] * 8


@runs(second=["casino", "season", "students"])
@pytest.mark.long
def test_the_published_standings_and_the_marks_are_as_they_were(name):
    def marks(file):
        with file.open(newline="", encoding="utf-8-sig") as stream:
            return [row | {"note": bool(row["note"])} for row in csv.DictReader(stream)]

    standings = json.loads(Path("published", name, "standings.json").read_text("utf-8"))
    del standings["verdict"]  # its wording may change
    found = json.loads(publish(f"runs/{name}", "site")[0].read_text("utf-8"))
    assert_holds(found, standings, "standings", tolerance=1e-6)
    assert found["verdict"]
    sheet = write_feedback(f"runs/{name}", "marks")[0]
    assert_holds(marks(sheet), marks(Path("published", name, "marks.csv")), "marks")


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


@needs_kernel
@of_the_second_release
@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        ("bankroll: 500", "bankroll: 600", "the config's bankroll"),
        ("soft_17: hit", "soft_17: stand", "the config's rules"),
        ("count: 12", "count: 13", "the decks"),
        ("steady.py, custom", "steady.py", "the list of players"),
        ("[basic,", "[{builtin: cautious, name: basic},", "the player 'basic'"),
        ("[basic,", "[{builtin: basic, lockstep: false},", "the player 'basic'"),
    ],
)
def test_a_change_to_a_released_run_is_refused_by_name(old, new, part):
    config = Path("unfinished.yaml")
    config.write_text(config.read_text().replace(old, new))
    with pytest.raises(InputError, match=f"because of a change to {part}\\. Undo"):
        run(config, resume=True)


@needs_kernel
def test_an_unchanged_copy_of_the_first_custom_does_not_block_resuming():
    config = begun_by_the_release("custom", "bots/soft.py")
    with patch.object(Module, "sha256", lambda _: first_hash_of("custom")):
        assert run(config, out="old", resume=True).players[0].faults == 0


def first_hash_of(name):
    return next(sha256 for sha256, each in RELEASED_PLAYERS.items() if each == name)


def begun_by_the_release(name, entry, **keys):
    """The config of an unfinished run, whose player had a built-in one's first released hash."""

    def interrupt(*_):
        raise KeyboardInterrupt

    released = first_hash_of(name)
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


def moves_hash(name):
    module = import_module(f"bj_bench.players.{name}")
    player = module.Player() if hasattr(module, "Player") else module
    others = {each: getattr(player, each) for each in ("bet", "insure") if hasattr(player, each)}
    decks = [[RANKS[n * step % 53 % 13] for n in range(1, 53)] for step in range(2, 9)]
    casino = Rules(preset="casino", surrender=True, double_after_split=False)
    games = [
        transcript(name, play_game(deck, player.decide, rules=rules, **others), pot=rules.pot)
        for rules in (Rules(), Rules(soft_17="hit"), Rules(preset="betting"), casino)
        for deck in decks
    ]
    return hashlib.sha256("".join(games).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", sorted({*RELEASED_PLAYERS.values()}))
def test_a_built_in_player_with_a_released_hash_makes_the_moves_that_it_did(name):
    by_the_second_release = {
        "basic": "8c6dd1bf4683",
        "cautious": "fdde75363353",
        "counter": "6e1baf1930e6",
        "custom": "87aa716816ef",
        "hi_lo": "9cdf40a88f8a",
        "random": "83343d27610a",
        "threshold": "bd61003c66a1",
    }
    assert moves_hash(name) == by_the_second_release[name]
