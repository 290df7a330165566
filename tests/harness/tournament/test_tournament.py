"""A whole run from Python: its results, its folder, and that it can be repeated."""

import csv
import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from bj_bench.engine import InputError, read_decks
from bj_bench.harness import run, write_decks
from support.referee import referee
from support.runs import (
    BOTS,
    ROOT,
    SEED,
    needs_sandbox,
    player,
    rows,
    tournament,
    transcripts,
    write_config,
)

FIVE_DECKS = ROOT / "configs" / "five_decks.yaml"


@needs_sandbox
@pytest.mark.real_workers
@pytest.mark.long
def test_one_seed_gives_the_same_bytes_for_1_2_and_5_workers(write):
    source = """
        import random
        def decide(view):
            limit = random.randint(11, 13) + view.rng.randint(0, 2) + hash(view.up_card) % 2
            return "hit" if view.total < limit else "stand"
    """
    players = ["cautious", str(write("dice.py", source)), str(BOTS / "dies.py")]
    runs = [tournament(players, 700, workers=count, transcripts="all") for count in (1, 2, 5)]
    assert len(transcripts(runs[0])) == 700
    assert player(runs[0], "dies").flags == ["disqualified"]
    for other in runs[1:]:
        assert transcripts(other) == transcripts(runs[0])
        for name in ("decks.csv", "results.json"):
            assert (other.folder / name).read_bytes() == (runs[0].folder / name).read_bytes()


def test_the_recorded_secret_seed_repeats_the_run(write):
    config = write("c.yaml", "decks: {count: 20}\nplayers: [cautious]")
    first, second = run(config), run(config)
    again = run(config, seed=first.seed)
    assert len(first.seed) == 32
    assert transcripts(again) == transcripts(first) != transcripts(second)
    assert again.decks["sha256"] == first.decks["sha256"] != second.decks["sha256"]


@pytest.mark.parametrize("metric", ["wins", "margin"])
def test_rows_and_totals_agree_with_the_referee(metric):
    setting = {"top": "last", "soft_17": "hit", "out_of_cards": "void"}
    write_decks(150, "decks", seed=SEED, packs=2)
    decks = {"count": 150, "seed": SEED, "packs": 2}
    results = tournament(["cautious"], decks=decks, rules=setting, metric=metric)

    expected = []
    for file in sorted(Path("decks").iterdir()):
        rounds, _ = referee(read_decks(file)[0], lambda known: known["total"] < 12, **setting)
        won, lost = ([each[2] for each in rounds].count(side) for side in ("player", "croupier"))
        expected.append([len(rounds), won, won if metric == "wins" else won - lost])
    columns = ("rounds", "wins", "played")
    assert [[int(row[key]) for key in columns] for row in rows(results, "cautious")] == expected
    (cautious,), totals = results.players, [sum(column) for column in zip(*expected, strict=True)]
    assert [cautious.rounds, cautious.wins, cautious.played] == [*totals[:2], totals[2] / 150]


def test_the_folder():
    results = run(FIVE_DECKS, out="out")
    stored = json.loads(Path("out/results.json").read_text())
    assert stored == results.as_json()
    assert sorted(file.name for file in Path("out").iterdir()) == [
        "badge.svg",
        "confirmation",
        "decks.csv",
        "junit.xml",
        "leaderboard.md",
        "report.html",
        "results.json",
        "run.log",
        "run.sqlite",
        "transcripts",
    ]
    header, first, second, *_ = Path("out/decks.csv").read_text().splitlines()
    assert header == "deck,player,rounds,wins,played,adjusted,fault"
    assert first.startswith("1,cautious,") and second.startswith("1,custom,")
    assert (stored["format"], stored["metric"], stored["ranked_by"]) == (1, "wins", "played")
    first_deck = (ROOT / "configs/decks/deck_1.txt").read_bytes()
    assert stored["decks"]["files"][0]["sha256"] == hashlib.sha256(first_deck).hexdigest()

    cautious, custom = transcripts(results)["deck_1.txt"].decode().split("==========\n")
    assert cautious.startswith("[Game started with player: caution player]\n")
    assert custom.startswith("[Game started with player: custom player]\n")
    assert cautious.endswith("[Game over]\n") and custom.endswith("[Game over]\n")


def test_the_five_decks_come_from_their_stated_seed():
    assert "bj-bench decks 5 --out configs/decks --seed 1" in FIVE_DECKS.read_text()
    write_decks(5, "decks", seed=1)
    made, shipped = Path("decks").iterdir(), (ROOT / "configs/decks").iterdir()
    assert {f.name: f.read_text() for f in made} == {f.name: f.read_text() for f in shipped}


@pytest.mark.parametrize(("setting", "kept"), [(None, 100), ("none", 0), (130, 130)])
def test_how_many_transcripts_are_kept(setting, kept):
    results = tournament(["cautious"], 140, transcripts=setting)
    assert len(list(results.folder.glob("transcripts/*"))) == kept


@pytest.mark.long
def test_decks_of_different_sizes_share_a_run(write):
    files = [str(write("short.txt", "A;K;Q")), str(write("long.txt", "K;9;Q;9;" * 2500))]
    results = tournament(["cautious"], decks={"files": files})
    assert [row["wins"] for row in rows(results, "cautious")] == ["0", "2500"]


def test_a_run_is_never_overwritten_unasked(write):
    config, notes = write_config(["cautious"], 12), write("out/transcripts/notes.txt", "mine")
    first = run(config, out="out").as_json()
    with pytest.raises(InputError, match=r"out: already holds a run.*--overwrite"):
        run(config, out="out")
    with pytest.raises(InputError, match="number of decks"):
        run(config, out="out", decks=0, overwrite=True)
    with pytest.raises(ZeroDivisionError):
        run(config, out="out", overwrite=True, progress=lambda done, total: 1 / (total - done))
    assert json.loads(Path("out/results.json").read_text()) == first
    assert len(list(Path("out/transcripts").iterdir())) == 13

    second = run(config, out="out", decks=1, overwrite=True)
    assert set(transcripts(second)) == {"deck_1.txt", notes.name}
    assert not Path("out/unfinished").exists()
    assert [run(config).folder.as_posix() for _ in range(2)] == ["runs/config", "runs/config-2"]


def test_names_stay_text_in_the_csv():
    names = {"=1+1": "'=1+1", 'a,"b";c': 'a,"b";c', "x\ny\x1b": r"x\ny\x1b", "Żaneta": "Żaneta"}
    results = tournament([{"builtin": "cautious", "name": name} for name in names], 1)
    with (results.folder / "decks.csv").open(newline="", encoding="utf-8") as file:
        assert [row["player"] for row in csv.DictReader(file)] == list(names.values())


def test_progress_counts_every_game():
    calls = []
    run(write_config(["cautious"], 300), progress=lambda *call: calls.append(call))
    assert calls == [(0, 300), (128, 300), (256, 300), (300, 300)]


def test_a_script_needs_no_main_guard(write):
    config = write_config(["cautious"])
    script = write("script.py", f"from bj_bench.harness import run\nprint(run({config!r}).name)")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("config\n", "")
