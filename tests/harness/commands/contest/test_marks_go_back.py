"""A class, from a platform's export and list through to its filled sheet."""

import csv
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

from bj_bench.engine import InputError
from bj_bench.harness import grade, run, write_feedback
from support.runs import ROOT, SEED, bj_bench, needs_kernel, needs_sandbox, player
from support.sheets import CANVAS, MOODLE
from support.sources import JAVA, C, needs
from support.uploads import notebook, stands_on, zipped

CHART = (ROOT / "configs/charts/casino.csv").read_text()
SCALE = {0: 0, 10: 10}  # so that a mark is its score


def rows(file):
    with Path(file).open(encoding="utf-8-sig", newline="") as sheet:
        return list(csv.DictReader(sheet))


def column(file, key, title):
    return {row[key]: row[title] for row in rows(file)}


def run_class(write, sheet, files, late=None):
    write("export.zip", zipped(files))
    write("late.zip", zipped(late or {}))
    write("sheet.csv", sheet.encode())
    exports = ["export.zip", *(["late.zip"] if late else [])]
    players = ["cautious", {"submissions": exports, "roster": "sheet.csv"}]
    return run({"decks": {"count": 4}, "players": players}, out="run", seed=SEED)


def test_a_group_shares_its_mark_and_its_page(write):
    results = run_class(write, MOODLE, {"Team A_5_assignsubmission_file/chart.csv": CHART})
    options = "--scale", "0=0,10=10", "--unplayed", "1", "--gradebook", "sheet.csv"
    done = bj_bench("feedback", "run", "--out", "out", *options)
    assert (done.returncode, done.stderr) == (0, "") and "feedback.zip" in done.stdout

    mark = f"{player(results, 'Team A').adjusted:.2f}"
    expected = {"Ana Pérez": mark, "Bo Li": mark, "Cy Young": "1.00"}
    assert column("out/gradebook.csv", "Full name", "Grade") == expected
    assert expected.items() < column("out/marks.csv", "name", "mark").items()
    with ZipFile("out/feedback.zip") as archive:
        pages = {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}
    assert pages.keys() == {"5", "11", "12", "13"} and pages["5"] == pages["11"] == pages["12"]
    assert f"Your mark is <b>{mark}</b>" in pages["5"] and "Ana Pérez; Bo Li" in pages["5"]
    assert "nothing was handed in" in pages["13"]


def test_an_entry_that_was_not_tried_gets_no_mark(write, monkeypatch, caplog):
    monkeypatch.setenv("PATH", "")
    run_class(write, CANVAS, {"perezana_11_501_chart.csv": CHART, "libo_12_502_bot.c": C})
    write_feedback("run", "out", scale=SCALE, unplayed=0, gradebook="sheet.csv", column="Blackjack")
    marks = column("out/gradebook.csv", "ID", "Blackjack (71)")
    assert (marks["12"], marks["13"], marks["99"]) == ("", "0.00", "")
    assert "no mark is given to Li, Bo, who did not play through no fault" in caplog.text
    assert "--unplayed mark goes to Young, Cy, whose work may" in caplog.text
    assert not Path("out/feedback.zip").exists()


def test_nothing_is_written_or_lost_by_a_mistake(write, caplog):
    run_class(write, MOODLE, {"Team A_5_assignsubmission_file/chart.csv": CHART})
    write("gradebook.csv", MOODLE.encode())
    for out, options, problem in [
        ("out", {"gradebook": "sheet.csv"}, "add --scale"),
        ("out", {"scale": SCALE, "column": "Grade"}, "add --gradebook"),
        ("out", {"scale": SCALE, "unplayed": float("nan")}, "must be a number"),
        ("out", {"scale": [4, 5]}, "scale must be text or a dict"),
        ("out", {"scale": "0=50,1=50", "gradebook": "sheet.csv"}, "from 0 to 10"),
        (".", {"scale": SCALE, "gradebook": "gradebook.csv"}, "would replace it"),
        (".", {"scale": SCALE, "gradebook": "sheet.csv"}, "--overwrite"),
    ]:
        with pytest.raises(InputError, match=problem):
            write_feedback("run", out, **options)
    assert not Path("out").exists()
    write_feedback("run", ".", scale=SCALE)
    assert "gradebook.csv: was there before" in caplog.text


def test_a_player_that_peeks_only_on_the_fresh_decks_earns_no_mark(write, monkeypatch):
    results = run_class(write, MOODLE, {"Team A_5_assignsubmission_file/chart.csv": CHART})
    caught = replace(player(results, "Team A"), flags=["peeking"])
    confirmed = replace(
        results, confirmation=replace(results, players=[caught], comparisons=[], pairs=[])
    )
    monkeypatch.setattr("bj_bench.harness.commands.feedback.load_results", lambda _: confirmed)
    write_feedback("run", "out", scale=SCALE)
    ana = next(row for row in rows("out/marks.csv") if row["id"] == "11")
    assert (ana["mark"], ana["note"]) == ("", "it peeked on the fresh decks")
    assert "On the fresh decks, your player" in Path("out", ana["feedback"]).read_text("utf-8")


@needs_sandbox
@pytest.mark.long
def test_whole_programs_are_marked_the_same_way(write):
    solution = (ROOT / "tests/harness/grading/solution.py").read_text()
    write("export.zip", zipped({"Team A_5_assignsubmission_file/game.py": solution}))
    write("sheet.csv", MOODLE.encode())
    programs = [{"submissions": "export.zip", "roster": "sheet.csv"}]
    team, _ = grade({"decks": {"count": 2}, "programs": programs}, out="graded").programs
    write_feedback("graded", "out", scale=SCALE, gradebook="sheet.csv")
    mark = f"{team.custom_wins / 2:.2f}"
    assert [row["Grade"] for row in rows("out/gradebook.csv")] == [mark, mark, ""]
    absent = rows("out/marks.csv")[-1]
    assert (absent["id"], absent["faults"], absent["note"]) == ("13", "0", "nothing was handed in")
    with ZipFile("out/feedback.zip") as archive:
        page = archive.read("Team A_5_assignsubmission_file_feedback.html").decode()
    assert f"Your mark is <b>{mark}</b>" in page and "The winner" in page


STUDENTS = {"Ana": "A", "Bo": "A", "Cy": "B", "Di": "C", "Ed": "D", "Fay": "E", "Gil": "F"}
ENTRIES = {
    "Ana": ("bot.ipynb", notebook(stands_on(15), "plot(results)")),
    "Cy": ("bot.cpp", C),
    "Di": ("Bot.java", JAVA),
    "Ed": ("bot.py", stands_on(20)),
    "Fay": ("bot.py", "def decide(view)"),
}


def from_moodle():
    heading = (
        "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,Modified\n"
    )
    lines = [
        f"Participant {id_},{name},-,Team {team},,10.00,Yes,-\n"
        for id_, (name, team) in enumerate(STUDENTS.items(), start=11)
    ]
    files = {
        f"Team {STUDENTS[name]}_{number}_assignsubmission_file/{file}": code
        for number, (name, (file, code)) in enumerate(ENTRIES.items(), start=1)
    }
    return heading + "".join(lines), files, "Grade"


def from_canvas():
    heading = "Student,ID,Section,group,Bot (7)\n    Points Possible,,,,10.00\n"
    ids = {name: id_ for id_, name in enumerate(STUDENTS, start=11)}
    lines = [f"{name},{ids[name]},1,Team {team},\n" for name, team in STUDENTS.items()]
    files = {f"{n.lower()}_{ids[n]}_5{ids[n]}_{file}": code for n, (file, code) in ENTRIES.items()}
    return heading + "".join(lines), files, "Bot (7)"


def from_gradescope():
    heading = "Name,SID,Email,Total Score,Max Points,Status\n"
    ids = {name: id_ for id_, name in enumerate(STUDENTS, start=11)}
    lines = [f"{name},{id_},{name}@u.edu,,10.0,Ungraded\n" for name, id_ in ids.items()]
    files, metadata = {}, {}
    for number, (name, (file, code)) in enumerate(ENTRIES.items(), start=1):
        team = [each for each in STUDENTS if STUDENTS[each] == STUDENTS[name]]
        submitters = [{":name": each, ":sid": str(ids[each])} for each in team]
        metadata[f"submission_{number}"] = {":submitters": submitters}
        files[f"export/submission_{number}/{file}"] = code
    files["export/submission_metadata.yml"] = yaml.safe_dump(metadata)
    return heading + "".join(lines), files, "Total Score"


@needs_kernel
@needs("c++", "javac")
@pytest.mark.long
@pytest.mark.parametrize("platform", [from_moodle, from_canvas, from_gradescope])
def test_every_student_gets_their_own_mark_or_a_reason(write, unprobed, platform):
    sheet, files, title = platform()
    run_class(write, sheet, files, late={"Ed.py": stands_on(14)})
    write_feedback("run", "out", scale=SCALE, gradebook="sheet.csv")

    limits = {"Ana": 15, "Bo": 15, "Cy": 12, "Di": 12, "Ed": 14}
    twins = [{"builtin": "threshold", "sweep": {"limit": [12, 14, 15]}}]
    same_decks = run({"decks": {"count": 4}, "players": twins}, seed=SEED)
    scores = [player(same_decks, f"threshold limit={each}").adjusted for each in limits.values()]
    assert len({*scores}) == 3
    marks = [row[title] for row in rows("out/gradebook.csv")][-len(STUDENTS) :]
    assert marks == [f"{score:.2f}" for score in scores] + ["", ""]
    notes = column("out/marks.csv", "name", "note")
    told = {"Bo": "cell", "Ed": "replaces", "Fay": "SyntaxError", "Gil": "nothing was handed in"}
    assert all(words in notes[name] for name, words in told.items()), notes
