"""A chart in a folder, a workbook or a document. No part of it is dropped without a note."""

import io
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from bj_bench.harness.entrants.intake import Intake
from support.uploads import stands_on, zipped

HEADING = ["hand", *range(2, 11), "A"]
HARD = [HEADING, ["4-11", *"H" * 10], ["12-16", *"SSSSSHHHHH"], ["17+", *"S" * 10]]
SOFT = [HEADING, ["12-17", *"H" * 10], ["18+", *"S" * 10]]
PAIRS = [HEADING, [8, *"P" * 10]]
WHOLE = [*HARD, ["Soft"], *SOFT, ["Pairs"], *PAIRS]
RECORDS = "total,soft,dealer,move,{}\n4-11,no,*,H,\n12-16,no,2-6,S,\n12-16,no,7-A,H,\n17+,no,*,S,\n"
RECORDS += "12-17,yes,*,H,no\n18+,yes,*,S,no\n16,no,2-6,S,yes\n16,no,7-A,H,yes\n"


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def workbook(change=None, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(sheet)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.fixture
def take(write):
    def take(files, entry="entry"):
        for name, content in files.items():
            write(f"entry/{name}", content)
        Path("scratch").mkdir(exist_ok=True)
        return Intake(Path("scratch")).take(Path(entry))

    return take


@pytest.fixture
def right(write):
    return Intake(Path()).take(write("right.csv", text(WHOLE))).cells


def as_dates(sheet):
    sheet["A2"], sheet["A3"] = datetime(2026, 11, 4), datetime(2016, 12, 1)
    sheet["A2"].number_format, sheet["A3"].number_format = "d-mmm", "mmm-yy"


def hidden(sheet):
    sheet.sheet_state = "hidden"


PARTS = {"hard.csv": text(HARD), "my_pairs.csv": text(PAIRS), "Soft totals.tsv": text(SOFT, "\t")}
MARKDOWN = "".join(
    f"## {title}\n\n" + text((["", f"**{row[0]}**", *row[1:], ""] for row in rows), " | ")
    for title, rows in [("Hard", HARD), ("Soft totals", SOFT), ("Pairs", PAIRS)]
)
SAME = {
    "a column of splits": ({"a.csv": RECORDS.format("Split if pair?")}, None),
    "three files": (PARTS, "put together from Soft totals.tsv, hard.csv and my_pairs.csv."),
    "and other files": (PARTS | {"wins.csv": "1,2", "make.py": ""}, "nothing from wins.csv."),
    "a zip of them": ({"a.zip": zipped(PARTS)}, "put together from"),
    "pairs beside a whole chart": (
        {"chart.csv": text(WHOLE[:-3]), "pairs.csv": text(PAIRS)},
        "put together from chart.csv and pairs.csv.",
    ),
    "pairs in a text file": (
        {"chart.csv": text(WHOLE[:-3]), "pairs.txt": text(PAIRS), "README.md": MARKDOWN},
        "put together from chart.csv and pairs.txt.",
    ),
    "drawn boxes": (
        {"a.txt": text(WHOLE, " \u2502 ").replace("\n", "\n\u2500\u253c\u2500\n")},
        None,
    ),
    "a renamed workbook": ({"a.csv": lambda: workbook(Chart=WHOLE)}, None),
    "a draft": (
        {"a.csv": text(WHOLE), "hard.csv": text(SOFT)},
        "nothing from hard.csv. Put together, they would be refused: hard 12 against 2 was",
    ),
    "Markdown": ({"chart.md": MARKDOWN, "report.pdf": "%PDF"}, None),
    "plain text": ({"chart.txt": text(WHOLE, "  "), "README.md": "# Mine"}, None),
    "a workbook": ({"a.xlsx": lambda: workbook(Chart=WHOLE)}, None),
    "three sheets": (
        {"a.xlsx": lambda: workbook(Hard=HARD, Soft=SOFT, Splits=PAIRS, Key=[["H", "Hit"]])},
        "takes nothing from a.xlsx 'Key'.",
    ),
    "a hidden sheet": ({"a.xlsx": lambda: workbook(hidden, A=WHOLE, B=HARD)}, "hidden sheet"),
    "dates": ({"a.xlsx": lambda: workbook(as_dates, A=WHOLE)}, "read back, as '4-11'."),
    "merged moves": (
        {"a.xlsx": lambda: workbook(lambda sheet: sheet.merge_cells("B11:K11"), A=WHOLE)},
        None,
    ),
    "the workbook that it came from": (
        {"a.csv": text(WHOLE), "a.xlsx": lambda: workbook(A=WHOLE)},
        "It is taken to be a.csv, and not a.xlsx.",
    ),
    "a column beside the grid": (
        {"a.csv": text([[*HEADING, "If 3 cards"], [*WHOLE[1], "S"], *WHOLE[2:]])},
        "not used: 'if 3 cards'.",
    ),
    "a rule in words": (
        {"a.csv": text([["Dealer must stand on 17"], *WHOLE, ["Always split aces"]])},
        "and not its text 'always split aces'.",
    ),
}


def made(files):
    return {name: each() if callable(each) else each for name, each in files.items()}


@pytest.mark.parametrize("form", SAME)
def test_it_reads_the_same(take, right, form):
    files, note = SAME[form]
    chart = take(made(files))
    assert getattr(chart, "reason", None) is None and chart.cells == right
    assert note in chart.note if note else chart.note is None


def test_a_document_may_be_named_outright(take, right):
    assert take({"chart.md": MARKDOWN, "bot.go": ""}, "entry/chart.md").cells == right
    assert "compile it first" in take({}).reason


@pytest.mark.parametrize("name", ["surrender", "pair_move", "ev"])
def test_a_column_that_is_not_used_is_named(take, name):
    chart = take({"a.csv": RECORDS.format(name)})
    assert chart.note == f"These columns of the chart are not used: '{name}'."


def with_a_formula(sheet):
    sheet["C2"] = "=B2"


def repacked(name, change):
    with ZipFile(io.BytesIO(workbook(A=WHOLE))) as book:
        files = {each: book.read(each) for each in book.namelist()}
    return zipped(files | {name: change(files.get(name))})


SHEET = "xl/worksheets/sheet2.xml"


def test_a_formula_plays_as_its_saved_value(take, right):
    def calculated(xml):
        before, after = xml.split(b'<c r="C2"')
        return before + b'<c r="C2" t="str"><f>B2</f><v>H</v></c>' + after.partition(b"</c>")[2]

    assert take({"a.xlsx": repacked(SHEET, calculated)}).cells == right


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.csv": text([[20, *"0" * 10], [4, *"1" * 10]])}, "no row holds the up cards"),
        ({"a.csv": "hand,dealer,true count,move\n16,10,0,S"}, "makes it a table of indices"),
        ({"a.csv": '{"16": {"10": "H"}}'}, "it is JSON; save a chart as CSV, with a first row"),
        ({"a.json": "{}"}, "save a chart as CSV, with a first row such as 'hand,2,"),
        ({"a.csv": text([["S = split"], *WHOLE])}, "line 1: 's' means stand, not 'split'"),
        ({"a.csv": text([*WHOLE, ["A-2 (14)", *"H" * 10]])}, "unknown hand 'a-2 (14)'"),
        (PARTS | {"my_pairs.csv": text(PAIRS[1:])}, "my_pairs.csv: no row holds the up cards"),
        (PARTS | {"my_pairs.csv": text([HEADING, [8, "?", *"P" * 9]])}, "my_pairs.csv, line 2: "),
        ({"a.xlsx": lambda: workbook(A=WHOLE, B=WHOLE[:-3])}, "one chart: a.xlsx 'A' and"),
        ({"a.xlsx": lambda: workbook(A=[*WHOLE, [9, "?", "P"]])}, "sheet 'A', row 12: pair 9"),
        ({"a.xlsx": lambda: workbook(with_a_formula, A=WHOLE)}, "in C2 has no saved value"),
        ({"a.xlsx": lambda: repacked("big", lambda _: bytes(2**22))}, "unpacks to over 4 MB"),
        ({"a.xlsx": lambda: repacked(SHEET, b'<!DOCTYPE a [<!ENTITY b "c">]>'.__add__)}, "damaged"),
        (
            {"a.xlsx": lambda: repacked(SHEET, lambda xml: xml.replace(b'r="11"', b'r="999999"'))},
            "past the limit of 2,000 rows",
        ),
        ({"a.xlsx": "a,b"}, "is no Excel workbook"),
    ],
)
def test_it_is_refused_for_the_right_reason(take, files, reason):
    assert reason in take(made(files)).reason


def test_the_file_with_the_only_candidate_is_played(take):
    bot = "import tools\n" + stands_on(12).replace("decide", "choose")
    assert take({"__init__.py": "", "bot.py": bot, "tools.py": ""}).inner == "bot.py"
    assert "more than one player: bot.py and old.py" in take({"old.py": bot + "#"}).reason


def test_python_beside_other_files_is_told_to_define_decide(take):
    reason = take({"a.py": "", "b.py": "#", "requirements.txt": "numpy"}).reason
    assert reason.endswith("must define a function decide, or a class Player with that method")
