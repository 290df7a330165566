"""Whose each entry of a class is. Nothing is played."""

import logging
import random
import re
from pathlib import Path

import pytest

from bj_bench.engine import InputError
from bj_bench.engine.text import listed
from bj_bench.harness.config.entries import Finder
from bj_bench.harness.config.schema import EntrySection
from bj_bench.harness.core.students import Credited, Student
from bj_bench.harness.entrants.exports import is_export, items
from support import sheets
from support.runs import bj_bench, needs_posix, with_slashes
from support.uploads import stands_on, zipped

NOTHING, DOUBT = "no_entry", "owner_in_doubt"
ROSTER = "id,name\n1,Ana Pérez\n2,Bo Li\n3,Cy Young"
GROUPS = "id,name,group\n1,Ana Pérez,Team A\n2,Bo Li,Team A\n3,Cy Young,Team B"
ASKS_FOR_GROUPS = "column `group`"


def bot(mark):
    return f"# by <{mark}>\n{stands_on(12)}"


def marks_in(entrant):
    """Whose code an entrant holds, or else the code of the reason why it has none."""
    if not hasattr(entrant.player, "submission"):
        return entrant.player.code
    files = [file for file in entrant.player.submission.home.rglob("*") if file.is_file()]
    return " ".join(sorted({*re.findall("<(.+)>", "".join(f.read_text("utf-8") for f in files))}))


class Class:
    """Exports that were read. Each is a zip's bytes, or its files' names with their marks."""

    def __init__(self, *exports, roster=None, layout=None):
        names = [f"{'late' * at or 'export'}.zip" for at in range(len(exports))]
        for name, files in zip(names, exports, strict=True):
            if isinstance(files, dict):
                files = zipped({f: m if f.endswith(".yml") else bot(m) for f, m in files.items()})
            Path(name).write_bytes(files)
        Path("r.csv").write_text(roster or "", "utf-8")
        Path(".scratch").mkdir(exist_ok=True)
        finder = Finder(Path(), Path(".scratch"))
        entry = EntrySection(submissions=names, roster=roster and "r.csv", layout=layout)
        self.entrants = finder.find(entry)
        self.warnings = with_slashes("\n".join(finder.warnings))
        self.by_name = {each.name: each for each in self.entrants}
        self.plays = {each.name: marks_in(each) for each in self.entrants}
        self.credits = {
            student_id: marks_in(each)
            for each in self.entrants
            for student_id in [member.id for member in each.members] or [each.student_id]
            if student_id
        }

    def note(self, name):
        return with_slashes(self.by_name[name].player.note or "")


def moodle(name):
    return f"{name}_assignsubmission_file/bot.py"


@pytest.mark.parametrize(
    "names",
    [
        ["ana_2026_12_01", "bob_2026_12_01", "cy_2026_12_01"],
        ["ana_2026_12_01", "bob_2025_11_30"],
        ["ana_01_12_2026", "bob_02_12_2026"],
        ["ana_20261201_0930_bot", "bob_20261202_141500_bot"],
        ["ana_101_4_bot", "bob_101_5_bot"],
        ["ana_12_01_ruiz", "ana_12_02_ito", "bob_11_03_li"],
        ["cs_2026_1001_bot", "cs_2026_1002_bot"],
        ["hw_1_2026_ana", "hw_1_2026_bob"],
        ["hw_1_1001_ana", "hw_1_1002_bob", "hw_1_1003_cy"],
    ],
)
def test_names_that_only_look_like_canvass_are_plain(names):
    assert Class({f"{name}.py": name for name in names}).plays == {name: name for name in names}


def test_rival_programs_under_one_name_are_not_built_together():
    files = {f"hw_1_{name}.c": "int main() {}" for name in ("1001_ana", "1002_bob")}
    assert Class(zipped(files)).plays.keys() == {"hw_1_1001_ana", "hw_1_1002_bob"}


@pytest.mark.parametrize("prefix", ["lab", "cs101"])
@pytest.mark.parametrize("others", [[], ["cy_31_501_bot.py", "di_32_502_bot.py"]])
@pytest.mark.parametrize("bobs", [("py", "def decide(:"), ("py", "print(21)"), ("ipynb", "{")])
def test_a_broken_entry_is_not_taken_for_part_of_anothers(prefix, others, bobs):
    files = {f"{prefix}_2_1_ana.py": bot("a"), f"{prefix}_2_2_bob.{bobs[0]}": bobs[1]}
    found = Class(zipped(files | dict.fromkeys(others, bot("c"))))
    assert found.plays[f"{prefix}_2_1_ana"] == "a" and len(found.plays) == 2 + len(others)


def test_the_roster_shows_that_files_under_one_name_are_different_peoples():
    files = {"cs_101_1_Ana Pérez.py": "a", "cs_101_2_Bo Li.py": "b", "youngcy_3_9_bot.py": "c"}
    found = Class(files, roster=ROSTER)
    assert {"a", "b", "c"} < {*found.plays.values()} and "`layout: canvas`" in found.warnings


@pytest.mark.parametrize(
    "files",
    [
        {"player.py": bot("a"), "example.py": bot("a")},
        {"bot.py": f"import helper\n{bot('a')}", "helper.py": "", "report.pdf": "%PDF"},
        {"bot.py": bot("a"), "test_it.py": "from bot import decide"},
    ],
)
def test_one_canvas_student_may_have_several_files(files):
    uploads = {f"al_7_{at}_{name}": text for at, (name, text) in enumerate(files.items(), start=1)}
    assert Class(zipped(uploads)).credits == {"7": "a"}


def test_the_layout_is_said_and_can_be_given(caplog):
    caplog.set_level(logging.INFO, "bj_bench.input")
    files = {"ana_7_1_bot.py": "a", "bo_8_2_bot.py": "b"}
    assert Class(files).plays == {"ana": "a", "bo": "b"}
    assert Class(files, layout="plain").plays == {"ana_7_1_bot": "a", "bo_8_2_bot": "b"}
    assert Class({"ana_2026_12_01.py": "a"}, layout="canvas").credits == {"2026": "a"}
    assert caplog.messages == [
        "export.zip: read in the layout `canvas`, for 2 students",
        "export.zip: read in the layout `plain`, for 2 students",
        "export.zip: read in the layout `canvas`, for 1 student",
    ]
    for layout in ("moodle", "gradescope"):
        with pytest.raises(InputError, match="leave out `layout`"):
            Class(files, layout=layout)


def test_even_a_given_layout_does_not_merge_two_names():
    found = Class({"ana_2026_12_01.py": "a", "bo_2026_12_01.py": "b"}, layout="canvas")
    assert (found.plays, found.credits) == ({"ana": "a", "bo": "b"}, {})
    assert "ana and bo have the same id, 2026" in found.warnings


@pytest.mark.parametrize(
    ("names", "is_a_class"),
    [
        (["bot.py", "weights_2026_12_01.json"], False),
        (["bot.py", "w_100_200_a.npy", "w_300_400_b.npy"], False),
        (["main.cpp", "model_1_2_best.zip"], False),
        (["chart.csv", "log_1_2_a.txt"], False),
        (["al_7_1_bot.py"], True),
        (["al_7_1_chart.csv", "bo_8_2_chart.csv"], True),
        (["al_7_1_bot.py", "bo_8_2_bot.py", "mine.py"], True),
        (["assignment_1_export/submission_metadata.yml"], True),
    ],
)
def test_one_entry_is_not_taken_for_a_class(write, names, is_a_class):
    for name in names:
        write(f"it/{name}", "")
    archive = write("it.zip", zipped(dict.fromkeys(names, "")))
    assert is_export(Path("it")) == is_export(archive) == is_a_class


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        (["prez_ana11_question_900_5001_bot.py", "li_bo12_question_900_5002_bot.py"], ["11", "12"]),
        (["_11_question_900_5001_bot.py", "12_question_900_5002_bot.py"], ["11", "12"]),
        (["anon_aB3xZ_5001_bot.py", "LATE_anon_Ab3Xy_5002_bot.py"], ["aB3xZ", "Ab3Xy"]),
        (["al_11_5001_hw1_question_1_2_a.py", "bo_LATE_12_5002_b.py"], ["11", "12"]),
        (["al_11_5001_bot.py", "bo_12_5001_bot.py"], ["11", "12"]),
        ([moodle("Participant_11"), moodle("Participant_12")], ["11", "12"]),
        ([moodle(". Ana_11"), moodle("Bo_12")], ["11", "12"]),
    ],
)
def test_the_platforms_forms(files, ids):
    assert Class(dict(zip(files, "ab", strict=True))).credits == dict(zip(ids, "ab", strict=True))


@pytest.mark.parametrize(
    ("sheet", "name", "credits"),
    [
        (ROSTER, "prez_ana77_question_9_5_bot.py", {"1": "a", "2": NOTHING, "3": NOTHING}),
        (ROSTER, moodle("Anita Pérez_1"), {"1": "a", "2": NOTHING, "3": NOTHING}),
        (ROSTER, moodle("Mary-Bo Li_9"), {"9": "a", "1": DOUBT, "2": DOUBT, "3": DOUBT}),
        (sheets.CANVAS, "pérezana_11_5_bot.py", {"11": "a", "12": NOTHING, "13": NOTHING}),
        (sheets.CANVAS, "libo_77_5_bot.py", {"77": "a", "11": DOUBT, "12": DOUBT, "13": DOUBT}),
        (sheets.CANVAS, "anon_aB3xZ_5_a.py", {"aB3xZ": "a", "11": DOUBT, "12": DOUBT, "13": DOUBT}),
        (sheets.CANVAS, "7002.py", {"12": "a", "11": NOTHING, "13": NOTHING}),
        (sheets.GERMAN_MOODLE, moodle("Bo Li_12"), {"12": "a", "11": NOTHING, "13": NOTHING}),
        (
            sheets.ANONYMOUS_MOODLE,
            moodle("Participant_12"),
            {"12": "a", "11": NOTHING, "13": NOTHING},
        ),
        (sheets.MOODLE, moodle("Team A_13"), {"11": "a", "12": "a", "13": NOTHING}),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_an_entry_goes_to_its_row_of_a_list(sheet, name, credits):
    assert Class({name: "a"}, roster=sheet).credits == credits


@pytest.mark.parametrize(
    ("name", "is_said"),
    [
        (moodle("Di Young_3"), True),
        (moodle("Cy A. Young_3"), False),
        (moodle("Participant_3"), False),
        ("_3_5001_bot.py", False),
    ],
)
def test_an_id_under_another_name_is_not_trusted_in_silence(name, is_said):
    found = Class({name: "a"}, roster=GROUPS)
    assert found.credits["3"] == "a" and bool(found.warnings) == is_said
    assert ("credited to 'Cy Young' by its id alone" in found.warnings) == is_said


def test_a_namesake_does_not_get_the_student_who_has_their_number():
    found = Class({moodle("Bo Li_2"): "a", moodle("Bo Li_3"): "b"}, roster=ROSTER)
    assert found.credits == {"1": NOTHING, "2": "a", "3": NOTHING}
    assert "as does another entry" in found.warnings


@pytest.mark.parametrize(("stray", "others"), [("final.py", DOUBT), ("task.pdf", NOTHING)])
def test_a_player_with_nobodys_name_may_be_anybodys(stray, others):
    found = Class({"1.py": "a", stray: "b"}, roster=ROSTER)
    assert found.credits == {"1": "a", "2": others, "3": others}
    assert "name it by just its student's name or id" in found.warnings


GROUP_WORK = [
    [moodle("Team A_3")],
    ["Team A_3_assignsubmission_file_bot.py"],
    [moodle("Team A-Ana Pérez_11"), moodle("Team A-Bo Li_12")],
    [moodle("Team A-Ana Pérez_11")],
    ["teama_1_5001_bot.py"],
    ["perezana_1_5001_bot.py"],
    ["team_a.py"],
]


@pytest.mark.parametrize("names", GROUP_WORK, ids=lambda names: names[-1])
def test_a_groups_entry_plays_once_for_all_its_members(names):
    found = Class(dict.fromkeys(names, "a"), roster=GROUPS)
    assert found.plays == {"Team A": "a", "Cy Young": NOTHING}
    assert found.credits == {"1": "a", "2": "a", "3": NOTHING}
    assert found.warnings == found.note("Team A") == ""


@pytest.mark.parametrize(
    "names",
    [*GROUP_WORK, [moodle("Sharks_3")], ["Default group_assignsubmission_file_bot.py"]],
    ids=lambda names: names[-1],
)
def test_without_the_groups_the_organiser_is_asked_for_them(names):
    found = Class(dict.fromkeys(names, "a"), roster=ROSTER)
    assert ASKS_FOR_GROUPS in found.warnings
    assert "tell the organiser" in found.by_name["Cy Young"].player.reason


def test_a_moodle_groups_id_is_nobodys():
    found = Class({moodle("Team A_1"): "a", moodle("Default group"): "b", moodle("Jets_2"): "c"})
    assert found.plays == {"Default group": "b", "Jets": "c", "Team A": "a"}
    assert not found.credits and ASKS_FOR_GROUPS in found.warnings


def test_members_who_differ_keep_their_own_entries():
    files = {"1.py": "a", "2.py": "b"}
    roster = GROUPS.replace("Team B", "Team A")
    found = Class(files, roster=roster)
    assert found.credits == {"1": "a", "2": "b", "3": DOUBT}
    assert "rename the column `group`" in found.warnings
    assert Class(files, roster=roster.replace("group", "lab")).credits["3"] == NOTHING
    assert Class(files | {"3.py": "b"}, roster=roster).warnings == ""


@pytest.mark.parametrize(("one", "other"), [("Team 🦊", "Team 🐻"), ("1.1", "11"), ("-", "-")])
def test_groups_that_are_not_one(one, other):
    roster = f"id,name,group\n7,Ana,{one}\n8,Bo,{other}"
    assert Class({"Ana.py": "a"}, roster=roster).credits == {"7": "a", "8": NOTHING}


def test_a_number_that_is_a_groups_and_another_students_is_not_guessed_at():
    found = Class({"1.py": "a"}, roster="id,name,group\n1,Ana,2\n2,Bo,1\n3,Cy,1")
    assert found.credits == dict.fromkeys("123", DOUBT)


METADATA = """---
submission_5:
  :submitters:
  - :name: Ana Pérez
    :sid: '007'
    :email: ana@u.edu
  - :name: Bo Li
    :sid:
    :email: bo@u.edu
  :created_at: 2026-12-01 10:00:00.000000000 Z
  :results:
    output: |
      \x1b[31m
      ...

    tests: !ruby/object:Tests {}
  :history: []
...
submission_6:
  :submitters:
  - :name: Cy Young
    :sid: 0123
  :created_at: 2026-12-01 09:00:00.000000000 -08:00
submission_7:
  :submitters:
  - :name: Cy Young
    :sid: 0123
  :created_at: 2026-12-01 10:00:00.000000000 Z
submission_8:
  :submitters:
  - {":name": Di, ":sid": 9}
"""
GRADESCOPE = {f"assignment_1_export/submission_{n}/bot.py": str(n) for n in (5, 6, 7)} | {
    "assignment_1_export/submission_metadata.yml": METADATA
}


def test_gradescopes_folders_are_named_by_its_metadata():
    found = Class(GRADESCOPE)
    assert found.credits == {"007": "5", "bo@u.edu": "5", "0123": "6", "9": "unreadable"}
    assert found.plays.keys() == {"Ana Pérez and Bo Li", "Cy Young", "Di"}
    assert found.note("Cy Young").endswith("entry export.zip/assignment_1_export/submission_7.")


@pytest.mark.parametrize(
    ("roster", "public_name"),
    [
        (None, "group"),
        (GROUPS, "Team A"),
        ("id,name,alias\n1,Ana Pérez,Otter\n2,Bo Li,Heron", "Otter and Heron"),
        ("id,name,alias,group\n1,Ana Pérez,Otter,Ana's\n2,Bo Li,,Ana's", "entrant"),
    ],
)
def test_a_groups_public_name_gives_no_member_away(roster, public_name):
    (group,) = (each for each in Class(GRADESCOPE, roster=roster).entrants if each.members)
    assert group.public_name == public_name


def test_a_groups_members_are_named_once_and_can_be_told_apart():
    group = Credited(members=[Student("1", "Li, Bo"), Student("2", "Ng, Al")])
    assert group.real_names("Team A") == "Li, Bo; Ng, Al"
    assert group.real_names(listed(["Li, Bo", "Ng, Al"])) == ""


@pytest.mark.parametrize(("text", "place"), [("a:\n b: [\n", ", line 4"), ("- a", ""), ("\0", "")])
def test_bad_metadata(text, place):
    with pytest.raises(InputError, match=f"^export.zip.submission_metadata.yml{place}: not "):
        Class({"submission_metadata.yml": text})


@pytest.mark.parametrize("roster", [None, ROSTER])
@pytest.mark.parametrize(
    ("first", "late"),
    [
        (moodle("Ana Pérez_11"), moodle("Ana Pérez_11")),
        (moodle("Ana Pérez_11"), "ana_perez.py"),
        (moodle("Ana Pérez_11"), "11.py"),
        (moodle("Ana Pérez_11"), "Ana Pérez/bot.py"),
        ("perezana_11_5_bot.py", "Ana Pérez.py"),
        ("perezana_11_5_bot.py", "perezana_LATE_11_6_bot.py"),
    ],
)
def test_a_later_entry_replaces_the_earlier_with_a_note(first, late, roster):
    ana, *others = Class({first: "old"}, {late: "new"}, roster=roster).entrants
    assert (marks_in(ana), ana.student_id) == ("new", "1" if roster else "11")
    assert ana.player.note.startswith("It replaces the earlier entry export.zip")
    assert {*map(marks_in, others)} <= {NOTHING}


def test_a_members_late_entry_replaces_the_groups():
    found = Class({moodle("Team A_3"): "old"}, {"Bo Li.py": "new", "3.py": "c"}, roster=GROUPS)
    assert found.credits == {"1": "new", "2": "new", "3": "c"}
    assert "Team A_3" in found.note("Team A") and "no entry" in found.note("Cy Young")


@pytest.mark.parametrize("late", [moodle("Al_2"), moodle("Bo_1"), moodle("Al Jones_1")])
def test_another_person_replaces_nobody(late):
    found = Class({moodle("Al_1"): "a"}, {late: "b"})
    assert sorted(found.plays.values()) == ["a", "b"] and found.credits["1"] == "a"
    assert "both play" in found.warnings


def test_a_late_entry_with_a_new_name_joins_the_class():
    found = Class({moodle("Al_1"): "a"}, {"2.py": "b"})
    assert found.credits == {"1": "a", "2": "b"}
    assert found.note("2") == "It is from a later export, and replaces no entry."


def test_what_canvas_calls_late_is_noted():
    found = Class({"al_LATE_7_1_bot.py": "a", "late_8_2_bot.py": "b"})
    assert (found.note("al"), found.note("late")) == ("Canvas marks it as late.", "")


def test_the_command_line_is_told_the_layout(write):
    write("export/al_7_1_notes.txt", "")
    said = bj_bench("check", "export", "--decks", 1).stderr
    assert "info: export: read in the layout `canvas`, for 1 student" in said


def test_a_late_folder_within_the_export_is_no_entry(write):
    write("export/al.py", bot("old"))
    write("export/late/al.py", bot("new"))
    entry = EntrySection(submissions=["export", "export/late"])
    assert [*map(marks_in, Finder(Path(), Path()).find(entry))] == ["new"]


def test_a_resubmitted_file_is_noted():
    found = Class({"al_7_99_bot.py": "old", "al_7_100_bot-1.py": "new"})
    assert found.plays == {"al": "new"} and "replaces al_7_99_bot.py" in found.note("al")


def as_on_macos(files):
    """Zip files under UTF-8 names, without the flag that says so."""
    stand_ins = {name: chr(65 + at) * len(name.encode()) for at, name in enumerate(files)}
    data = zipped({stand_ins[name]: content for name, content in files.items()})
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode())
    return data


def test_zips_that_were_made_on_macos():
    entry = as_on_macos({"the_bot.py": bot("a"), "donne\u0301es.txt": ""})
    found = Class(as_on_macos({"Ana Pe\u0301rez_1_assignsubmission_file/a.zip": entry}))
    assert (found.by_name["Ana Pérez"].player.submission.copy / "données.txt").exists()


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ([moodle("李" * 300 + "_1")], "use short, plain names"),
        pytest.param([moodle("李" * 90 + "_1")], "File name too long", marks=needs_posix),
        ([f"Al_1_assignsubmission_file_{'x' * 300}.py"], "use short, plain names"),
        (["Al_1_assignsubmission_file/.bot.py"], "hidden files"),
        (["Al_1_assignsubmission_file/../../bot.py"], "leads outside"),
        (["Al_1_assignsubmission_file/a", "Al_1_assignsubmission_file/a/b"], "'a' twice"),
        (["Al_1_assignsubmission_file/" + "a/" * 100 + "b"], "nested over 96 deep"),
        ([f"Al_1_assignsubmission_file/{n}" for n in range(200)], "unpacks to over"),
    ],
)
def test_one_students_bad_file_stops_nobody_else(monkeypatch, files, reason):
    monkeypatch.setattr(items, "LIMITS", items.LIMITS._replace(files=150))
    monkeypatch.setattr("bj_bench.harness.entrants.archives.MAX_FILES", 150)
    found = Class(dict.fromkeys(files, "a") | {moodle("Bo_2"): "b"})
    assert found.credits == {"1": "unreadable", "2": "b"}
    (bad,) = (each for each in found.entrants if each.student_id == "1")
    assert reason in bad.player.reason
    assert ".scratch" not in bad.player.reason


def test_a_damaged_file_stops_nobody_else():
    data = bytearray(zipped({"al.py": bot("a"), "bo.py": bot("b")}))
    data[40] ^= 0xFF
    assert Class(bytes(data)).plays == {"al": "unreadable", "bo": "b"}


def test_a_hidden_entry_is_not_passed_over_in_silence():
    found = Class(dict.fromkeys([".al.py", "bo.md", "cy.py", "README.md", ".DS_Store"], "a"))
    assert found.warnings.endswith("are not entries: .al.py and bo.md")


FORMS = [
    "{name}.py",
    "{name}/bot.py",
    "{name}_{id}.py",
    "{name}_{year}_{small}_{day}.py",
    "{name}_{day}_{small}_{year}_bot.py",
    "{name}_{small}_{day}_bot.py",
    "hw_{small}_{id}_{name}.py",
    "{name}_{late}{id}_{upload}_bot.py",
    "{name}{id}_question_{small}_{upload}_bot.py",
    "{late}anon_{code}_{upload}_bot.py",
    "{name}_{id}_assignsubmission_file/bot.py",
    "{name}_{small}_assignsubmission_file_bot.py",
    "Team {small}-{name}_{id}_assignsubmission_file_/bot.py",
]
NAMES = [
    "ana",
    "Ana Li",
    "li_bo",
    "bo-li",
    "Ann Lee",
    "Mary-Ann Lee",
    "李明",
    "late",
    "Zoë",
    "anon",
]


@pytest.mark.parametrize("seed", range(50))
def test_no_two_people_are_merged_and_nobody_is_lost(seed):
    chance = random.Random(seed)
    people = dict(enumerate(chance.sample(NAMES, chance.randint(2, 6)), start=40))
    forms = chance.sample(FORMS, chance.choice([1, 1, 2, 3]))
    files = {
        chance.choice(forms).format(
            name=name,
            id=number,
            year=chance.randint(2025, 2026),
            small=chance.randint(1, 3),
            day=chance.randint(1, 3),
            late=chance.choice(["", "LATE_"]),
            upload=5000 + number,
            code=f"aB{number}z",
        ): str(number)
        for number, name in people.items()
    }
    roster = "id,name\n" + "\n".join(f"{number},{name}" for number, name in people.items())
    alone, enrolled = Class(files), Class(files, roster=roster)
    for found in (alone, enrolled):
        played = [marks_in(each) for each in found.entrants]
        assert sorted(e for e in played if e not in (NOTHING, DOUBT)) == sorted(files.values())
    for number in map(str, people):
        credit = enrolled.credits[number]
        assert credit in (number, DOUBT) or "tell the organiser" in reason_of(enrolled, number)


def reason_of(found, number):
    return next(each.player.reason for each in found.entrants if each.student_id == number)
