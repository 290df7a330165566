"""A scale's marks, and the platform's sheet that takes them. Nothing is played."""

import csv
import io
import random
from contextlib import suppress

import pytest

from bj_bench.engine import InputError
from bj_bench.harness.core.students import Student
from bj_bench.harness.entrants.class_list import read_class_list
from bj_bench.harness.report.gradebook import filled_gradebook
from bj_bench.harness.report.gradebook.cells import with_cells
from bj_bench.harness.report.marks import Marked
from bj_bench.harness.report.scale import Scale
from support.sheets import ANONYMOUS_MOODLE, CANVAS, GERMAN_MOODLE, MOODLE


def entry(id_, name, mark, **fields):
    usual = {"source": "", "students": [Student(id_, name)], "score": 4.0, "cells": {}, "page": ""}
    return Marked(name=name, mark=mark, **usual | fields)


ANA, BO, CY = entry("11", "Ana Pérez", 7.25), entry("12", "Bo Li", 10), entry("13", "Cy Young", 0)
ALONE = MOODLE.replace(",Group,", ",Marker,")


@pytest.fixture
def fill(write):
    def filled(text, entries=(ANA, BO, CY), column=None, encoding="utf-8"):
        sheet = write("sheet.csv", text.encode(encoding))
        return filled_gradebook(sheet, column, list(entries), top_mark=10)

    return filled


def marks(filled, title):
    rows = csv.DictReader(io.StringIO(filled.data.decode("utf-8-sig")))
    return [row[title] for row in rows][slice(-4, -1) if "(" in title else slice(None)]


@pytest.mark.parametrize("points", ["4.0=0,4.28=5,4.53=10", {4.53: 10, 4: 0, 4.28: 5}])
def test_a_scale_has_straight_lines_and_flat_ends(points):
    scores = 3, 4, 4.14, 4.28, 4.3333, 4.53, 9
    assert [*map(Scale.read(points).mark, scores)] == [0, 0, 2.5, 5, 6.07, 10, 10]


@pytest.mark.parametrize("text", ["", "4=1", "4,0=0,4,5=10", "4=0,4.0=5", "4=0,nan=5", "4=0,5=A"])
def test_a_bad_scale(text):
    with pytest.raises(InputError, match="scale: "):
        Scale.read(text)


def test_a_scale_that_seems_mistyped_is_doubted():
    assert Scale.read("4=0,5=10").doubts([3.9, 4.3]) == []
    assert "every mark is 10" in Scale.read("0=0,1=10").doubts([4.1, 4.3])[0]
    assert "lower mark" in Scale.read("4=10,5=0").doubts([4.1, 4.3])[0]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_only_the_marks_change(fill, encoding, ending):
    before = after = ALONE.replace("\n", ending)
    for mark in ("7.25", "10.00", "0.00"):
        after = after.replace(",,10.00,Yes", f",{mark},10.00,Yes", 1)
    filled = fill(before, encoding=encoding)
    assert (filled.data, filled.warnings) == (after.encode(encoding), [])


def test_any_quoting_is_kept(write):
    rng = random.Random(1)
    for _ in range(100):
        separator, quoting = rng.choice(",;\t"), rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])

        def text(rows, separator=separator, quoting=quoting):
            csv.writer(file := io.StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
            return file.getvalue().encode()

        noise = ["".join(rng.choices('a,;\t"\n\r\u2028é', k=rng.randrange(5))) for _ in range(4)]
        rows = [
            ["id", "x", "mark", "name"],
            ["1", noise[0], "", noise[1]],
            ["2", noise[2], "", noise[3]],
        ]
        sheet = read_class_list(write("sheet.csv", text(rows)))
        rows[2][2] = "7,5"
        assert with_cells(sheet, 2, {2: "7,5"}) == text(rows)


def test_canvas_keeps_its_other_rows_and_columns(fill):
    after = CANVAS.replace("18.50,,", "18.50,7.25,").replace("EX,,", "EX,10.00,")
    filled = fill(CANVAS, column="blackjack")
    assert filled == (after.replace("9.00,,", "9.00,0.00,").encode(), {}, [])


def test_a_translated_sheet_gets_decimal_commas(fill):
    assert marks(fill(GERMAN_MOODLE), "Bewertung") == ["7,25", "10,00", "0,00"]


def test_hidden_names_go_by_id(fill):
    hidden = [entry(str(11 + n), "Participant", n) for n in range(3)]
    for sheet in (ALONE, ANONYMOUS_MOODLE):
        assert marks(fill(sheet, hidden), "Grade") == ["0.00", "1.00", "2.00"]
    with pytest.raises(InputError, match="ids may not be Moodle's"):
        fill(ANONYMOUS_MOODLE)
    ana = entry("11", "Ana Pérez", 1, source="export.zip/Ana Pérez_11_assignsubmission_file")
    assert marks(fill(ANONYMOUS_MOODLE, [ana, BO, CY]), "Grade") == ["1.00", "10.00", "0.00"]


def test_canvas_is_matched_by_its_squashed_names_or_by_student_numbers(fill):
    entries = [entry("11", "prezana", 1), entry("7002", "libo", 2), entry("7003", "7003", 3)]
    filled = fill(CANVAS, entries, "Blackjack (71)")
    assert (marks(filled, "Blackjack (71)"), filled.warnings) == (["1.00", "2.00", "3.00"], [])


@pytest.mark.parametrize(
    ("others", "said"),
    [
        ([entry("13", "Di Young", 5)], "Di Young gets no mark, as the id 13 is that of Cy Young"),
        ([entry("77", "Cy Young", 5)], "not sure that the row with the id 13 is theirs"),
        ([entry("77", "Di Fox", 5)], "has no row for Di Fox"),
        ([], "nothing in the run is credited to Cy Young"),
        ([entry("", "Cy Young", 5, students=[], is_built_in=True)], "credited to Cy Young"),
        ([CY, entry("13", "Cy Young", 5)], "Cy Young gets no mark, having several entries"),
    ],
)
def test_a_row_in_doubt_gets_no_mark_and_no_page(fill, others, said):
    filled = fill(ALONE, [ANA, BO, *others])
    assert marks(filled, "Grade") == ["7.25", "10.00", ""] and said in filled.warnings[0]
    assert [*filled.zipped_pages.values()] == [ANA, BO]


def test_a_roster_with_its_own_ids_goes_by_name_and_says_so(fill):
    entries = [entry("12", "Ana Perez", 1), entry("11", "Li Bo", 2), entry("13", "Cy Young", 3)]
    filled = fill(ALONE, entries)
    assert marks(filled, "Grade") == ["1.00", "2.00", "3.00"]
    assert "2 students had to be found by name alone" in filled.warnings[0]


def test_whatever_the_ids_a_mark_goes_only_to_its_students_name(fill):
    rng, filled_in = random.Random(2), 0
    names = [f"{given} {family}" for given in ("Ana", "Bo", "Cy") for family in ("Li", "Fox", "Ng")]
    for _ in range(200):
        listed = rng.choices(names, k=5)
        sheet = "Identifier,Full name,Grade\n" + "".join(
            f"Participant {id_},{name},\n" for id_, name in enumerate(listed, start=1)
        )
        ids = [rng.choice([own, own, rng.randint(1, 9), ""]) for own in range(1, 6)]
        entries = [entry(str(id_), n, names.index(n)) for id_, n in zip(ids, listed, strict=True)]
        with suppress(InputError):
            filled = fill(sheet, entries)
            found = marks(filled, "Grade")
            assert all(
                e in ("", f"{names.index(n)}.00") for e, n in zip(found, listed, strict=True)
            )
            assert all(found) or filled.warnings
            filled_in += sum(map(bool, found))
    assert filled_in > 500


def test_a_mark_that_is_there_gives_way_only_to_an_earned_one(fill):
    unplayed = entry("13", "Cy Young", 0, score=None)
    filled = fill(CANVAS.replace("20.00", "10.00"), [ANA, BO, unplayed], "Essay")
    assert marks(filled, "Essay (70)") == ["7.25", "EX", "9.00"]
    replaced, kept = filled.warnings
    assert "Pérez, Ana (was 18.50)" in replaced and "Li, Bo (EX) and Young, Cy (9.00)" in kept
    locked = fill(GERMAN_MOODLE.replace("Ja", "Nein", 1))
    assert marks(locked, "Bewertung")[0] == "" and "Ana Pérez (locked)" in locked.warnings[0]


def test_a_maximum_that_is_not_the_scales_is_said(fill):
    assert "out of 100, but the scale ends at 10" in fill(ALONE.replace("10.00", "100")).warnings[0]
    assert (
        "unlike Li, Bo (10)" in fill(CANVAS.replace("10.00", "8"), column="Blackjack").warnings[0]
    )


@pytest.mark.parametrize(
    ("text", "column", "problem"),
    [
        (CANVAS, None, r"--column from 'Essay \(70\)' and 'Blackjack \(71\)'$"),
        (CANVAS.replace("Essay", "Blackjack"), "Blackjack", "no one column is 'Blackjack'"),
        (CANVAS, "Current Score", "no one column"),
        (
            CANVAS.replace("18.50", "N/A").replace("EX", "N/A").replace("9.00", "N/A"),
            "Essay",
            "anon",
        ),
        (MOODLE, "Status", "--column from 'Grade'"),
        (MOODLE.replace("10.00", "8.00"), None, r"from 0 to 8, unlike Bo Li \(10\)"),
        (GERMAN_MOODLE.replace("10,00", "Gut\nSchlecht"), None, "scale of words"),
        (GERMAN_MOODLE.replace("in1", "in2"), None, "worksheet of another assignment"),
        (
            "Student,ID,Section,Quiz (5)\nAl,11,A,\nEd,12,A,\nBo Li,31,A,",
            None,
            "only 1 of the run's 3",
        ),
    ],
    ids=range(9),
)
def test_a_sheet_that_cannot_take_the_marks_is_refused(fill, text, column, problem):
    ana = entry("11", "Ana Pérez", 1, source="export.zip/Ana Pérez_11_assignsubmission_file")
    with pytest.raises(InputError, match=problem):
        fill(text, [ana, BO, CY], column)


def test_moodle_can_read_the_names_in_its_zip(fill):
    odd = entry("11", ".Ana_7_/Pérez", 1)
    filled = fill(ALONE.replace("Ana Pérez", odd.name), [odd, BO, CY])
    assert [*filled.zipped_pages][:2] == [
        "Ana 7 Pérez_11_assignsubmission_file_feedback.html",
        "Bo Li_12_assignsubmission_file_feedback.html",
    ]


@pytest.mark.parametrize(("group_id", "warnings"), [("5", 0), ("13", 1)])
def test_a_groups_page_goes_by_the_groups_number_too(fill, group_id, warnings):
    source = f"export.zip/Team A_{group_id}_assignsubmission_file"
    team = entry("", "Team A", 6, students=ANA.students + BO.students, source=source)
    filled = fill(MOODLE, [team, CY])
    assert marks(filled, "Grade") == ["6.00", "6.00", "0.00"] and len(filled.warnings) == warnings
    by_number = {name.split("_")[1]: each for name, each in filled.zipped_pages.items()}
    assert by_number == {"11": team, "12": team, "13": CY} | {group_id: team}


def test_an_export_by_members_needs_no_groups_number(fill):
    source = "export.zip/Team A-Ana Pérez_11_assignsubmission_file"
    team = entry("", "Team A", 6, students=ANA.students + BO.students, source=source)
    filled = fill(MOODLE, [team, CY])
    assert ([*filled.zipped_pages.values()], filled.warnings) == ([team, team, CY], [])


def test_gradescopes_marks_go_in_its_total_score(fill):
    filled = fill("Name,SID,Total Score,Max Points\nAna Pérez,11,,20.0\nBo Li,12,,20.0", [ANA, BO])
    assert marks(filled, "Total Score") == ["7.25", "10.00"] and "out of 20" in filled.warnings[0]
