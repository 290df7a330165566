"""The public site has the standings, and nothing private."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bj_bench.engine import InputError
from bj_bench.harness import load_results, publish, run, write_decks
from bj_bench.harness.cli.terminal.results import print_report
from bj_bench.harness.entrants.names import without_numbers
from bj_bench.harness.report.public import public_results
from bj_bench.harness.store.layout import MARKDOWN, PAGE
from support.runs import ROOT, SEED, bj_bench, needs_sandbox, write_config
from support.sheets import GERMAN_MOODLE
from support.surface import RELEASE
from support.uploads import zipped

CHART = (ROOT / "configs/charts/casino.csv").read_text()
PRIVATE = r"PRIVATE|Traceback|700100|555000|Ana|Pérez|Okoro|Wen\b|Rao|Nov(á|\\u00e1)k|Berg|bot\.py"


def site(folder="site"):
    return {file.name: file.read_text("utf-8") for file in Path(folder).iterdir()}


@needs_sandbox
def test_the_organiser_sees_real_names_beside_aliases(class_run, capsys):
    print_report(class_run)
    printed = capsys.readouterr().out
    markdown, page = ((class_run.folder / e).read_text("utf-8") for e in (MARKDOWN, PAGE))
    assert "<b>Fox</b> (Ana Pérez)" in printed and "`李雷 (Eva Novák)`" in markdown
    assert '<span class="quiet">Eva Novák</span>' in page
    assert "Dev Rao (Dev Rao)" not in markdown


@needs_sandbox
def test_a_class_is_shown_by_its_aliases_and_nothing_else(class_run):
    assert (
        len({*re.findall(f"({PRIVATE})", json.dumps(class_run.as_json(), ensure_ascii=False))})
        == 12
    )
    done = bj_bench("publish", class_run.folder, "--out", "site")
    assert (done.returncode, done.stderr) == (0, "")
    files = site()
    assert sorted(files) == ["badge.svg", "index.html", "leaderboard.md", "standings.json"]
    hashes = [each.sha256 for each in class_run.players if each.sha256]
    for text in [*files.values(), repr(public_results(class_run))]:
        assert re.findall("|".join([PRIVATE, *hashes]), text) == []
    assert "<b>Fox" not in files["index.html"] and "a gate failed" in files["badge.svg"]

    standings = json.loads(files["standings.json"])
    shown = zip(class_run.players, standings["players"], strict=True)
    by_number = {player.number: each for player, each in shown}
    names = [by_number[number]["name"] for number in sorted(by_number)]
    assert names == [
        *("cautious", "<b>Fox</b>", "=Owl", "entrant", "entrant (2)", "=Owl (2)", "李雷"),
        *("cautious (2)", "team"),
    ]
    assert by_number[3]["place"] == by_number[4]["place"] and by_number[3]["flags"] == ["identical"]
    assert by_number[3]["score"] == next(e.adjusted for e in class_run.players if e.number == 3)
    assert (by_number[7]["status"], by_number[7]["score"]) == ("did_not_play", None)
    assert [by_number[number]["movement"]["entry"] for number in (1, 2)] == ["same", "new"]
    assert standings["date"] == class_run.season.runs[-1].date


@needs_sandbox
def test_it_says_how_many_students_it_names(class_run, monkeypatch, caplog):
    players = [replace(e, public_name=e.student_name or e.name) for e in class_run.players]
    named = replace(class_run, players=players)
    monkeypatch.setattr("bj_bench.harness.commands.publish.load_results", lambda _: named)
    monkeypatch.setattr("bj_bench.harness.commands.publish.site", lambda _: {})
    publish(class_run.folder, "site")
    assert "shows 6 players under a student's own name" in caplog.text


def test_files_named_after_people_draw_a_warning(write, caplog):
    for name in ("Ana Perez", "bo_1234567", "my_bot_v2", "cy"):
        write(f"{name}.csv", CHART)
    players = ["cautious", {"path": "[Abm]*.csv"}, {"path": "cy.csv", "name": "Fox"}]
    publish(run({"decks": {"count": 2}, "players": players}).folder, "site")
    assert "files, and 'Ana Perez' and 'bo' may be a person's own" in caplog.text


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("week1/results.json", ""),
        ("a/b/marks.csv", ""),
        ("week2/unfinished/progress.sqlite", ""),
        ("grades.html", ""),
        ("feedback.zip", ""),
        ("old/people.CSV", "id;name\n7;Pérez".encode("cp1252")),
        ("worksheet.csv", GERMAN_MOODLE),
        ("all.zip", zipped({"Ana_1_assignsubmission_file/bot.py": ""})),
        ("canvas/perezana_11_5001_bot.py", ""),
    ],
    ids=range(9),
)
def test_a_folder_with_anything_private_inside_is_refused(write, file, content):
    write(f"site/{file}", content)
    with pytest.raises(InputError, match=rf"\(site.{file.split('/')[0]}.*private"):
        publish(RELEASE / "runs/fault", "site")


def test_other_files_may_stay_but_not_the_runs_own_entries(write):
    write("class/work.zip", zipped({"ana.csv": CHART, "bo.csv": CHART}))
    write("roster.csv", "id,name\n1,Ana\n2,Bo")
    entries = {"submissions": "class/work.zip", "roster": "roster.csv"}
    results = run({"decks": {"count": 2}, "players": [entries]})
    with pytest.raises(InputError, match=r"a class's entries \(.*work.zip"):
        publish(results.folder, "class")
    write("site/chart.csv", CHART)
    write("site/photo_2026_12_01.jpg", "")
    assert len(publish(results.folder, "site")) == 4


@pytest.mark.parametrize(
    ("name", "public"),
    [
        ("bot2048", "bot2048"),
        ("s1234567", "entrant"),
        ("20231234_ana", "ana"),
        ("ana-20231234-v2", "ana-v2"),
        ("Ana Pérez_12345_assignsubmission_file_", "Ana Pérez"),
    ],
)
def test_a_name_loses_what_could_be_a_students_number(name, public):
    assert without_numbers(name) == public


@pytest.mark.long
def test_deck_files_stay_secret_and_the_confirmation_is_shown():
    write_decks(2, "PRIVATE", seed=SEED)
    decks = {"files": "PRIVATE", "seed": SEED}
    results = run(write_config(["cautious", "random"], decks=decks, confirm={"count": 60}))
    publish(results.folder, "site")
    assert not re.search(f"PRIVATE|{SEED}", "".join(site().values()))
    replay = 'id="games"'
    assert replay in (results.folder / "report.html").read_text("utf-8")
    assert replay not in site()["index.html"]
    confirmation = json.loads(site()["standings.json"])["confirmation"]
    assert confirmation["decks"] == 60 and "random is worse" in confirmation["verdict"]


@pytest.mark.long
def test_a_released_run_replaces_a_site_but_nothing_else(write):
    shutil.copytree(RELEASE / "runs/fault", "runs/fault")
    write("site/CNAME", "example.invalid")
    assert publish("runs/fault", "site") == publish("runs/fault", "site")
    assert "CNAME" in site() and json.loads(site()["standings.json"])["date"] is None
    seed = load_results("runs/fault").seed
    assert not re.search(f"no luck|bots/|{seed}", "".join(site().values()))

    write("mine/index.html", "mine")
    write("marks/marks.csv", "")
    refused = {"runs": "private", "marks": "private", "mine": "not from", "site/CNAME": "is a file"}
    for out, cause in refused.items():
        with pytest.raises(InputError, match=cause):
            publish("runs/fault", out)
    assert site("mine") == {"index.html": "mine"}
