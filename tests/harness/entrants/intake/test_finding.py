"""What a glob, a zip, a notebook, an export and a roster are taken to hold. Nothing is played."""

import os
import stat
from pathlib import Path
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import pytest

from bj_bench.engine import InputError
from bj_bench.harness.config.inline import config_document
from bj_bench.harness.config.tournament import Overrides, load_plan
from support.runs import ROOT, needs_posix, with_slashes
from support.uploads import notebook, stands_on, zipped

BOT = stands_on(12)
CHART = (ROOT / "configs/charts/casino.csv").read_text()


def plan_for(*players, **overrides):
    Path(".scratch").mkdir(exist_ok=True)
    document = config_document({"decks": {"count": 1}, "players": ["cautious", *players]})
    return load_plan(document, Path(".scratch"), Overrides(**overrides))


def found(*players, **overrides):
    """For each entrant, where its player lies, or why it has none."""
    return {
        each.name: getattr(each.player, "reason", None) or getattr(each.player, "inner", "other")
        for each in plan_for(*players, **overrides).entrants[1:]
    }


def test_a_glob_passes_over_only_what_is_no_entry(write):
    for name in ("a.py", "a.pdf", "b.rar", "READ.MD", ".hidden", "__MACOSX/x", "__pycache__/y"):
        write(f"in/{name}", BOT)
    Path("in/empty").mkdir()
    entries = found("in/*")
    assert entries.keys() == {"a", "in/a.pdf", "b", "empty"} and entries["a"] == ""
    assert "pack it as a .zip" in entries["b"] and "it is empty" in entries["empty"]
    assert found("in/*", first_release=True).keys() == {"a"}


def test_a_contest_with_no_entries_yet_has_its_built_in_players(write):
    write("in/README.md", "")
    for pattern in ("in/*", "in/*.py"):
        plan = plan_for(pattern)
        assert len(plan.entrants) == 1
        assert [*map(with_slashes, plan.warnings())] == [f"there are no entries yet at {pattern}"]
    with pytest.raises(InputError, match="no player found at inn/"):
        plan_for("inn/*")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"player.py": "from a import *", "a.py": BOT}, ""),
        ({"__init__.py": "", "bot.py": BOT}, "bot.py"),
        ({"player.py": "class Player: hand = []", "bot.py": BOT}, "bot.py"),
        ({"x/y/__init__.py": "from .a import decide", "x/y/a.py": BOT}, "x/y"),
        ({"bot.py": BOT, "old/bot.py": BOT}, "bot.py"),
        ({"bot.py": BOT, "train.ipynb": notebook(BOT)}, "bot.py"),
        ({"bot.py": BOT, "venv/lib/site-packages/z.py": "decide = 1"}, "bot.py"),
        ({"bot.py": "class Player(Base): ...", "base.py": "class Base:\n def decide"}, "bot.py"),
        ({"a.ipynb": notebook(BOT), "b.ipynb": notebook("1"), "m.zip": ""}, "a.ipynb"),
        ({"bot.py": "def choose(view): load('model')", "model.zip": ""}, "bot.py"),
        ({"plot.py": "", "hw.zip": zipped({"a/b.py": BOT})}, "a/b.py"),
        pytest.param({"run": "#!/bin/bash"}, "other", marks=needs_posix),
    ],
)
def test_the_player_of_a_folder(write, files, expected):
    for name, content in files.items():
        write(f"entry/{name}", content)
    assert found("./entry") == {"entry": expected}


@pytest.mark.parametrize(
    ("files", "note"),
    [
        ({"player.py": BOT, "player (1).py": stands_on(15)}, "player.py, and not player (1).py"),
        ({"example.py": BOT, "hw.zip": ""}, "example.py, and not hw.zip"),
        ({"example.py": BOT, "hw.ipynb": notebook(BOT)}, "example.py, and not hw.ipynb"),
        ({"bot.py": "def choose(): ...", "basic.csv": CHART}, "basic.csv, and not bot.py"),
        ({"player.py": "from a import decide; load('m.zip')", "a.py": BOT, "m.zip": ""}, None),
    ],
)
def test_a_file_that_might_have_been_meant_is_named(write, files, note):
    for name, content in files.items():
        write(f"entry/{name}", content)
    assert plan_for("./entry").warnings() == [f"entry: It is taken to be {note}."] * bool(note)


def a_link():
    link = ZipInfo("bot.py")
    link.create_system, link.external_attr = 3, stat.S_IFLNK << 16  # as made on Unix
    return link


def nested(depth):
    return zipped({"z.zip": nested(depth - 1)} if depth else {"bot.py": BOT})


@pytest.mark.parametrize(
    ("archive", "reason"),
    [
        (lambda: zipped({"/tmp/bot.py": BOT}), "leads outside"),
        (lambda: zipped({"C:\\bot.py": BOT}), "leads outside"),
        (lambda: zipped({"a\\..\\..\\bot.py": BOT}), "leads outside"),
        (lambda: zipped({a_link(): "../../deck.txt"}), "bot.zip/bot.py is a link"),
        (lambda: zipped({"a": "", "a/b": ""}), "holds 'a' twice"),
        (lambda: zipped({"a/" * 40 + "bot.py": BOT}), "nested over 32 deep"),
        (lambda: zipped(dict.fromkeys(map(str, range(10_001)), "")), "over 10,000 files"),
        (lambda: zipped({"x": "x"}).replace(b"\1\0\0\0\1\0", b"\1\0\0\x20\1\0"), "or 256 MB"),
        (lambda: zipped({"bot.py": BOT})[:-30], "not a whole zip file"),
        (lambda: nested(3), "bot.zip/z.zip/z.zip/z.zip lies within 3 other zips"),
    ],
)
def test_a_zip_that_is_refused(write, archive, reason):
    write("bot.zip", archive())
    assert reason in with_slashes(found("bot.zip")["bot"])
    assert sorted(os.listdir()) == [".scratch", "bot.zip"]


def test_a_compression_that_cannot_be_bounded_is_refused():
    with ZipFile("bot.zip", "w", ZIP_BZIP2) as archive:
        archive.writestr("bot.py", BOT)
    assert "zip it with the defaults" in found("bot.zip")["bot"]


def test_a_file_that_is_no_notebook(write):
    assert "save it again" in found(str(write("b.ipynb", "<html>")))["b"]


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["team_1_bot.py", "team_2_bot.py", "c/bot.py"], ["c", "team_1_bot", "team_2_bot"]),
        (["class/a.py", "class/b.py"], ["a", "b"]),
        (["x/Al B_1_assignsubmission_file/bot.py"], ["Al B"]),
        (["Al_1_assignsubmission_file_bot.py", "Al_1_assignsubmission_file_x.md"], ["Al"]),
        (["Al_1_assignsubmission_file_/a.py", "Al_1_assignsubmission_onlinetext_/t.html"], ["Al"]),
        (
            ["Al_1_assignsubmission_file_/a.py", "Al_2_assignsubmission_file_/a.py"],
            ["Al (1)", "Al (2)"],
        ),
        (["Pe\u0301rez_1_assignsubmission_file_/a.py"], ["P\xe9rez"]),
        (["al_7_11_bot.py", "bo_late_8_12_bot.py", "stray.py"], ["stray", "al", "bo"]),
    ],
)
def test_the_students_of_an_export(write, files, names):
    write("export.zip", zipped(dict.fromkeys(files, BOT)))
    entries = found({"submissions": "export.zip"})
    assert [*entries] == names and all(len(place) < 10 for place in entries.values())


def test_a_resubmitted_file_replaces_the_earlier_one(write):
    write("export/al_7_99_bot.py", stands_on(12))
    write("export/al_7_100_bot-1.py", stands_on(15))
    (_, entrant) = plan_for({"submissions": "export"}).entrants
    assert (entrant.player.submission.copy / entrant.player.inner).read_text() == stands_on(15)


def test_a_roster_matches_by_id_or_else_by_name(write):
    for name in ("x_007_1_a.py", "perezana_8_2_a.py", "guest_9_3_a.py"):
        write(f"export/{name}", BOT)
    write(
        "export/r.csv",
        "Class of May, June\nID;Name;Alias\n7;Bo;Ace\n70;Ana Pérez;\n71;Cy;\n".encode("utf-16"),
    )
    plan = plan_for({"submissions": "export", "roster": "export/r.csv"})
    assert [each.name for each in plan.entrants] == ["cautious", "guest", "Ana Pérez", "Ace", "Cy"]
    assert plan.entrants[-1].player.code == "owner_in_doubt"  # `x` may be a group of Bo and Cy
    assert "guest_9 matches no student" in plan.warnings()[0]


@pytest.mark.parametrize(
    ("columns", "warnings"),
    [("Nickname", 1), ("Display name", 1), ("alais", 1), ("email", 0), ("nickname,alias", 0)],
)
def test_a_column_that_looks_like_an_alias_draws_a_warning(write, columns, warnings):
    write("export/al.py", BOT)
    write("r.csv", f"id,name,{columns}\n1,Al,Ace")
    plan = plan_for({"submissions": "export", "roster": "r.csv"})
    assert ["name it alias" in each for each in plan.warnings()] == [True] * warnings


@pytest.mark.parametrize(
    ("students", "doubt"),
    [("1,Al,A\n2,Al,B", "2 students in r.csv"), ("1,Al,A", "as does another entry")],
)
def test_namesakes_are_neither_guessed_at_nor_called_absent(write, students, doubt):
    for number in (8, 9):
        write(f"export/Al_{number}_assignsubmission_file_/a{number}.py", BOT)
    write("r.csv", f"id,name,alias\n{students}")
    plan = plan_for(entry := {"submissions": "export", "roster": "r.csv"})
    assert doubt in plan.warnings()[1] and plan.warnings()[1].endswith("id to 9")
    assert "does not settle whose" in plan.entrants[-1].player.reason
    write("r.csv", f"id,name,alias\n{students.replace('1', '9')}")
    assert found(entry)["A"] == "a9.py"


def test_a_name_outweighs_an_id_that_is_another_students(write):
    write("export/Al_1_assignsubmission_file_/a.py", BOT)
    write("r.csv", "id,name,alias\n1,Bo,B\n2,Al,A")
    assert found({"submissions": "export", "roster": "r.csv"})["A"] == "a.py"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("7,Bo", ": add a row that names the columns"),
        ("id,name\n7,Bo\n7,Al", ", line 3: the id '7' is repeated"),
        ("id,name\n7,Pérez, Ana", ", line 2: it has more cells than columns"),
        ("id,name\n7,Pérez".encode("cp1252"), ', line 2: not UTF-8 .* Excel, as "CSV UTF-8"'),
        ("id,name\n,Bo", ", line 2: each student needs an id"),
    ],
)
def test_a_bad_roster(write, text, problem):
    write("export/a.py", BOT)
    with pytest.raises(InputError, match=f"r.csv{problem}"):
        plan_for({"submissions": "export", "roster": str(write("r.csv", text))})
