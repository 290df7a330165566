import pytest

from bj_bench.engine import InputError
from bj_bench.harness.entrants.class_list import read_class_list
from support.sheets import ANONYMOUS_MOODLE, CANVAS, GERMAN_MOODLE, MOODLE

NAMES = ["Ana Pérez", "Bo Li", "Cy Young"]
SORTABLE = ["Pérez, Ana", "Li, Bo", "Young, Cy"]
UNVEILED = MOODLE.replace('"Ana Pérez"', '"Participant 11 (Ana Pérez)"')
TWO_NAMES = (
    "LastName;FirstName;ID;Section;Bot name (7)\n    Points Possible;;;;10,00\n"
    "Pérez;Ana;11;A;\nLi;Bo;12;A;\nYoung;Cy;13;A;\nStudent;Test;99;A;\n"
)
GRADESCOPE = (
    "First Name,Last Name,SID,Email,Role\nAna,Pérez,11,a@u.edu,Student\nBo,Li,12,b@u.edu,Student\n"
    "Cy,Young,13,c@u.edu,Student\nDi,Fox,,d@u.edu,Instructor\n"
)


@pytest.fixture
def read(write):
    return lambda text: read_class_list(write("class.csv", text.encode()))


@pytest.mark.parametrize(
    ("text", "platform", "names"),
    [
        ("Term 1\nName\tID\nAna Pérez\t11\n\nBo Li\t12\nCy Young\t13", "plain", NAMES),
        (MOODLE, "moodle", NAMES),
        (MOODLE.replace("Two", "x" * 200_000), "moodle", NAMES),
        (UNVEILED, "moodle", NAMES),
        (GERMAN_MOODLE, "moodle", NAMES),
        (ANONYMOUS_MOODLE, "moodle", [f"Participant {n}" for n in (11, 12, 13)]),
        (CANVAS, "canvas", SORTABLE),
        (TWO_NAMES, "canvas", SORTABLE),
        (GRADESCOPE, "gradescope", NAMES),
    ],
    ids=range(9),
)
def test_each_platforms_list_gives_the_same_students(read, text, platform, names):
    found = read(text)
    assert (found.platform, found.warnings) == (platform, [])
    assert [(e.id, e.name) for e in found.students] == [
        *zip(["11", "12", "13"], names, strict=True)
    ]


@pytest.mark.parametrize(
    "text",
    [
        MOODLE,
        MOODLE.replace("Identifier", "Identifiant").replace(",Group,", ",Groupe,"),
        "id,name,Group\n11,Ana,Team A\n12,Bo,Team A\n13,Cy,",
        "name,canvas_user_id,group_name\nAna,11,Team A\nBo,12,Team A\nCy,13,",
    ],
    ids=range(4),
)
def test_groups(read, text):
    assert [each.group for each in read(text).students] == ["Team A", "Team A", ""]


def test_other_ids(read):
    assert read(MOODLE).students[0].other_ids == ("ana@u.edu",)
    assert read(CANVAS).students[0].other_ids == ("7001", "ana")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "add a row that names the columns"),
        ("login,who\ns1,Ana\ns2,Bo", "add a row that names the columns"),
        ('id,name\n1,"Ana\n2,Bo\n', "line 3: the name .* runs on"),
        (MOODLE.replace("Participant 13", "Participant 11"), "line 5: the id '11' is repeated"),
        (CANVAS.replace(",12,", ",,"), "line 5: each student needs an id"),
    ],
    ids=range(5),
)
def test_a_bad_list(read, text, problem):
    with pytest.raises(InputError, match=problem):
        _ = read(text).students
