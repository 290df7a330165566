"""Seasons: each run adds its standings to a file, and is compared with the last."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from filelock import FileLock

from bj_bench.engine import InputError
from bj_bench.harness import load_results, run, write_decks
from bj_bench.harness.core.season import Movement, PlayerRecord
from bj_bench.harness.store.history import add_to_history
from bj_bench.harness.store.locating import RunStart
from support.runs import SEED, bj_bench, write_config

# Later versions must go on reading this.
FORMAT_1 = """{"format": 1, "runs": [{
    "id": "5d41402abc4b2a76", "date": "2026-03-01T09:30:00Z", "name": "Week 1", "decks": 9,
    "conditions": {
        "rules": {
            "preset": "workshop", "top": "first", "soft_17": "stand", "out_of_cards": "compare"
        },
        "metric": "wins", "ranked_by": "adjusted", "decks": {"packs": 1}
    },
    "players": [
        {"name": "cautious", "sha256": "ab", "params_sha256": "", "status": "ranked",
         "place": 2, "score": 1.5, "low": 1.0, "high": 2.0},
        {"name": "Pérez", "sha256": "", "params_sha256": "", "status": "did_not_play",
         "place": null, "score": null, "low": null, "high": null}
    ]
}]}"""


def week(players, **keys):
    return run(write_config(players, 100, history="season/h.json", transcripts=0, **keys))


def stands_on(limit, name="bot"):
    return {"builtin": "threshold", "name": name, "params": {"limit": limit}}


def stored(file="season/h.json"):
    return json.loads(Path(file).read_text())["runs"]


def test_a_season(write):
    first = week(["cautious", stands_on(21), "random"])
    assert (first.season.movements, first.season.other_runs) == ({}, 0)
    second = week(["cautious", stands_on(12), str(write("late.csv", "no chart"))])
    assert load_results(second.folder) == second

    before, now = second.season.runs
    assert before == first.season.runs[0]
    assert [(each.name, each.place) for each in now.players] == [
        ("cautious", 1),
        ("bot", 1),
        ("late", None),
    ]
    assert (datetime.now(UTC) - datetime.fromisoformat(now.date)).total_seconds() < 600
    bot = second.season.movements["bot"]
    assert (bot.entry, bot.places, bot.outcome) == ("changed", 2, "better")
    assert bot.difference == second.players[1].adjusted - first.players[2].adjusted
    assert second.season.movements["cautious"] == Movement("same", 0, 0.0)
    assert second.season.movements["late"] == Movement("new")
    assert len(stored()) == 2 and SEED not in Path("season/h.json").read_text()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"sha256": "b", "low": 3.1, "score": 4}, Movement("changed", 0, 2, "better")),
        ({"sha256": "b", "low": 2.9, "score": 4}, Movement("changed", 0, 2)),
        ({"sha256": "b", "low": 0, "score": 0, "high": 0.9}, Movement("changed", 0, -2, "worse")),
        ({"low": 3.1, "score": 4, "place": 5}, Movement("same", -2, 2)),
        ({"sha256": "b", "status": "disqualified", "place": None}, Movement("changed")),
        ({"sha256": "", "status": "did_not_play", "place": None}, Movement("missing")),
    ],
)
def test_a_change_is_real_only_if_the_entry_changed_and_the_intervals_part(changes, expected):
    figures = {"place": 3, "score": 2, "low": 1, "high": 3}
    before = PlayerRecord(name="a", sha256="a", params_sha256="", status="ranked", **figures)
    assert Movement.between(before, replace(before, **{"high": 5} | changes)) == expected


@pytest.mark.long
def test_runs_under_other_conditions_are_kept_but_not_mixed_in(write):
    write("season/h.json", FORMAT_1.replace('"decks": 9', '"decks": 9, "later": [1]'))
    write_decks(2, "decks", seed=SEED)
    others = [
        {"rules": {"soft_17": "hit"}},
        {"metric": "margin"},
        {"luck": "ignore"},
        {"decks": {"files": "decks"}, "luck": "remove"},
    ]
    for number, keys in enumerate(others, start=1):
        season = week(["cautious"], **keys).season
        assert (len(season.runs), season.other_runs) == (1, number)
    season = week(["cautious"], limits={"deck_seconds": 2}).season
    assert ([each.name for each in season.runs], season.other_runs) == (["Week 1", "config"], 4)
    assert season.movements["cautious"].outcome == "better"
    assert stored()[0]["later"] == [1]


def test_a_run_that_is_resumed_adds_itself_once(monkeypatch):
    config = write_config(["cautious"])
    with monkeypatch.context() as patch:
        patch.setattr("bj_bench.harness.store.folder.flush", lambda file: open(file / "x"))  # noqa: SIM115
        assert bj_bench("run", config, "--out", "out", "--history", "h.json").returncode == 2
    run(config, history="h.json")
    before = stored("h.json")
    for _ in range(2):
        assert len(run(config, out="out", resume=True).season.runs) == 1
    assert stored("h.json") == before and len(before) == 2


def test_a_run_that_has_finished_says_that_it_is_not_added():
    config = write_config(["cautious"])
    run(config, out="out")
    done = bj_bench("run", config, "--out", "out", "--resume", "--history", "h.json")
    assert "finished with no history, so it is not added" in done.stderr


def test_an_overwritten_run_and_other_rules_are_warned_of(caplog):
    caplog.handler.setLevel("WARNING")
    for rules in ({}, {"soft_17": "hit"}):
        assert caplog.messages == []
        run(write_config(["cautious"], rules=rules), out="out", overwrite=True, history="h.json")
    first, _ = stored("h.json")
    overwritten, other_rules = caplog.messages
    assert "stays in" in overwritten and first["id"] in overwritten
    assert other_rules.endswith('as soft_17 was "stand" and is now "hit"')


def test_an_empty_file_starts_a_history_but_not_silently(write, caplog):
    write("season/h.json", "")
    assert len(week(["cautious"]).season.runs) == 1
    assert "h.json: is empty, so it starts a new history" in caplog.text


@pytest.mark.parametrize("content", [b"", b"SQLite format 3\0", b"\xff" * 5000], ids=len)
def test_a_leftover_lock_file_does_no_harm(write, content):
    write("h.json", FORMAT_1)
    write(".h.json.lock", content)
    run(write_config(["cautious"], luck="ignore"), history="h.json")
    assert len(stored("h.json")) == 2


def test_a_lock_that_cannot_be_had_is_not_blamed_on_the_history(write, monkeypatch):
    write("season/h.json", FORMAT_1)
    monkeypatch.setattr("bj_bench.harness.store.history._LOCK_SECONDS", 0.01)
    lock = Path("season/.h.json.lock")
    with FileLock(lock), pytest.raises(InputError, match=r"another run is still .* again later$"):
        week(["cautious"])
    lock.unlink(missing_ok=True)
    lock.mkdir()
    with pytest.raises(InputError, match=r"\.h\.json\.lock: cannot be used as a lock") as refusal:
        week(["cautious"])
    assert "repair" not in str(refusal.value)


@pytest.mark.long
def test_runs_that_end_together_are_all_added():
    results = run(write_config(["cautious"]))
    starts = [RunStart(str(number), {}, {}) for number in range(8)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda start: add_to_history(Path("h.json"), results, start), starts))
    assert len({each["id"] for each in stored("h.json")}) == 8


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("]\n}]}", "", r"line \d+: not JSON"),
        ('"format": 1', '"format": 2', "has format 2; this version reads 1"),
        ('"format": 1,', "", "not a history of runs"),
        ('"runs"', '"players"', "runs: Field required"),
        ("1.5", "NaN", r"runs\.0\.players\.0\.score: .* finite"),
        ("1.5", "null", r"runs\.0\.players\.0: a ranked player needs"),
        ("1.5", "1" * 5000, "a number too long"),
        ("2026-03-01T", "1/3/2026 ", r"runs\.0: Invalid isoformat"),
        ("Pérez", "cautious", "two players have one name"),
    ],
    ids=lambda text: text[:12],
)
def test_a_damaged_history_stops_a_run_before_it_plays(write, old, new, message):
    damaged = write("season/h.json", FORMAT_1.replace(old, new))
    before = damaged.read_bytes()
    with pytest.raises(InputError, match=f"h.json.*{message}.*\nrepair that history"):
        week(["cautious"])
    assert damaged.read_bytes() == before and not Path("runs").exists()
