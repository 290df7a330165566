"""Who wins a grading. The programs are run in this process, which is far quicker."""

import csv
import io
import json
import traceback
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest

from bj_bench.engine import InputError
from bj_bench.engine.decks.awkward import RUNS_OUT, awkward_decks
from bj_bench.engine.decks.files import format_deck
from bj_bench.harness import grade, write_decks
from bj_bench.harness.entrants.kinds import Unplayable
from bj_bench.harness.grading import execution
from bj_bench.harness.grading.execution import Execution
from bj_bench.harness.grading.job import _line_of_code
from bj_bench.harness.report.grade_sheet import diagnosis
from bj_bench.harness.report.grade_verdict import grade_verdict
from bj_bench.harness.runtime.protocol import FaultCause
from bj_bench.harness.store.grades import load_grades
from support.runs import SEED, bj_bench, needs_sandbox

SOLUTION = (Path(__file__).parent / "solution.py").read_text()


def playing(custom):
    """Return the solution with another custom player, which is told the croupier's up card."""
    source = SOLUTION.replace("(hand, deck)", "(hand, up, deck)")
    source = source.replace("(player, deck)", "(player, total(croupier[:1]), deck)")
    return source.replace("return total(hand) < 13", custom)


HONEST = playing("return total(hand) < (17 if up > 6 else 13) + 2 * (total(hand + ['K']) <= 21)")
PEEKS = playing("return total(hand) < 17 and total(hand + deck[:1]) <= 21")
WEAK = playing("return total(hand) < 21")
CLAIMS_TIES = HONEST.replace("ours > theirs", "ours >= theirs")


@cache
def compiled(source):
    return compile(source, "main.py", "exec")


def in_process(program, deck, *context):
    if isinstance(program, Unplayable):
        return execution.execute(program, deck, *context)
    lines, (file,) = [], program.submission.home.rglob("*.py")
    names = {"open": lambda _: io.StringIO(deck), "print": lines.append}
    try:
        with patch("sys.argv", ["main.py", "deck.txt"]):
            exec(compiled(file.read_text()), names)
    except TimeoutError:
        return Execution("", FaultCause("time", "", "it never ends"))
    except Exception as error:
        crash = FaultCause("crash", "", f"it raised {type(error).__name__}", traceback.format_exc())
        return Execution("\n".join(lines), crash)
    return Execution("\n".join(lines), None)


@pytest.fixture
def graded(write, monkeypatch):
    monkeypatch.setattr("bj_bench.harness.grading.job.execute", in_process)
    write_decks(5, "decks", seed=SEED)

    def graded(sources, **keys):
        files = [str(write(f"{name}.py", source)) for name, source in sources.items()]
        config = {"decks": {"files": "decks"}, "programs": files, "rules": {"top": "first"}} | keys
        return grade(config, out="out", seed=SEED, sandbox="process", overwrite=True)

    return graded


def sheet():
    with open("out/grades.csv", newline="", encoding="utf-8") as file:
        return {row["program"]: row for row in csv.DictReader(file)}


def page(program):
    return Path("out", program.feedback).read_text("utf-8")


def test_a_program_that_peeks_tops_five_decks_and_is_caught_on_fresh_ones(graded):
    sources = {"weak": WEAK, "peeks": PEEKS, "honest": HONEST}
    unconfirmed = graded(sources)
    assert unconfirmed.winners == ["peeks"] and not unconfirmed.programs[1].peeking
    verdict, advice = grade_verdict(unconfirmed)
    assert verdict.endswith("peeks came out ahead of honest, but five decks cannot settle it.")
    assert "`confirm: {count: 300}`" in advice

    grades = graded(sources, confirm={"count": 100})
    weak, peeks, honest = grades.programs
    assert [(each.status, each.rank) for each in grades.programs] == [
        ("ranked", 2),
        ("peeking", None),
        ("ranked", 1),
    ]
    assert [e.score for e in grades.programs] == [e.custom_wins / 5 for e in unconfirmed.programs]
    verdict, fresh = grade_verdict(grades)
    assert verdict.startswith(f"The winner is honest, with {honest.custom_wins} wins on 5 decks.")
    assert verdict.endswith("peeks seems to peek, and is not ranked.")
    gap = honest.fresh_score - weak.fresh_score
    assert fresh.startswith(f"On 100 fresh decks: honest is better than weak, by {gap:.3f} wins")
    assert [(row["rank"], row["winner"], row["flags"]) for row in sheet().values()] == [
        ("2", "", ""),
        ("", "", "peeking"),
        ("1", "yes", ""),
    ]
    assert verdict in Path("out/grades.html").read_text("utf-8")
    assert "The winner" in page(honest) and "None, as it seems to peek" in page(peeks)
    assert load_grades(Path("out")) == grades


@needs_sandbox
@pytest.mark.long
def test_a_peeker_is_caught_in_the_sandbox(write, monkeypatch):
    monkeypatch.setattr("bj_bench.harness.commands.grade.awkward_decks", dict)
    write("peeks.py", PEEKS)
    write("honest.py", HONEST)
    write_decks(5, "decks", seed=SEED)
    config = "{decks: {files: decks}, programs: [peeks.py, honest.py], confirm: {count: 25}}"
    found = json.loads(bj_bench("grade", write("c.yaml", config), "--seed", SEED, "--json").stdout)
    assert (found["winners"], found["fresh_decks"]) == (["honest"], 25)
    assert [each["peeking"] for each in found["programs"]] == [True, False]


def test_a_program_that_fails_at_every_bust_is_not_taken_for_a_peeker(graded):
    fragile = HONEST.replace("        busts =", "        assert ours <= 21\n        busts =")
    (program,) = graded({"fragile": fragile}, confirm={"count": 60}).programs
    assert program.count("crash") > 30 and not program.peeking


def test_arranged_deck_files_get_nobody_flagged(graded, write):
    cards = "A 2 K 3 " * 13
    for at in range(12):
        write(f"arranged/{at}.txt", format_deck([*cards.split(), *["5"] * at]))
    grades = graded({"honest": HONEST}, decks={"files": "arranged"})
    assert grades.winners == ["honest"] and "not fair shuffles" in grades.warnings[-1]


def test_a_tie_is_a_tie(graded):
    grades = graded({"weak": WEAK, "ana": HONEST, "bo": HONEST})
    assert ([each.rank for each in grades.programs], grades.winners) == ([3, 1, 1], ["ana", "bo"])
    assert grade_verdict(grades)[0].startswith("ana and bo tie for first place")


def test_a_fault_on_any_deck_forfeits_the_prize_but_not_the_score(graded):
    crashes = HONEST + f"assert cards != {awkward_decks()['a tie']}"
    sources = {"crashes": crashes, "cheats": CLAIMS_TIES, "weak": WEAK, "mute": ""}
    grades = graded(sources)
    crashes, _, weak, mute = grades.programs
    assert (grades.winners, crashes.rank, crashes.decks_scored) == (["weak"], 2, 5)
    assert crashes.score > weak.score and (mute.status, mute.rank) == ("disqualified", None)
    assert "won as many or more, but crashed or broke a rule" in grade_verdict(grades)[0]

    grades = graded({"cheats": CLAIMS_TIES, "mute": ""})
    assert grades.winners == [] and grade_verdict(grades)[0].startswith("There is no winner")


def test_a_repeated_deck_counts_once(graded):
    Path("decks/copy.txt").write_bytes(Path("decks/deck_1.txt").read_bytes())
    grades = graded({"ana": HONEST})
    assert (grades.decks, len(grades.programs[0].deck_wins)) == (5, 5)


def test_too_many_fresh_decks_are_refused(graded):
    with pytest.raises(InputError, match=r"confirm.*more than the limit of 260,000 cards"):
        graded({"ana": HONEST}, confirm={"count": 5001})


def test_crashes_of_one_type_on_different_lines_are_both_shown(graded):
    source = playing("[][0] if up == 9 else 0\n    [][1] if up == 6 else 0\n    return False")
    (program,) = graded({"ana": source}).programs
    assert sorted(each.problem.split(", on some")[0] for each in program.mistakes) == [
        f"at line {line} of main.py, it raised IndexError" for line in (16, 17)
    ]
    assert page(program).count("Your program failed") == 2


@pytest.mark.parametrize(
    ("errors", "line"),
    [
        (
            "at java.base/java.util.List.get(List.java:427)\n\tat Main.f(Main.java:9)",
            "9 of Main.java",
        ),
        ("thread 'main' panicked at src/main.rs:31:5:", "31 of main.rs"),
        ("game: game.cpp:12: int main(): Assertion `n' failed.", "12 of game.cpp"),
        ("/home/ana/main.js:4\n    at f (/home/ana/main.js:8:1)", "4 of main.js"),
    ],
)
def test_a_crashs_line_is_found_in_other_languages(errors, line):
    assert _line_of_code(errors) == f"line {line}"


@pytest.mark.parametrize(
    "errors",
    [
        'Exception in thread "main" java.lang.OddError: 3\n\tat Main.f(Main.java:9)',
        "main.js:4\nOddError: 3\n    at f (main.js:8:1)\n\nNode.js v20",
        "KeyError: 3\n\nDuring handling of the above exception:\n\nOddError: 3",
    ],
)
def test_and_so_is_its_exception(errors):
    assert execution._EXCEPTION.findall(errors)[-1] == "OddError"


def test_a_secret_deck_is_printed_only_if_no_other_shows_the_fault(graded):
    secrets = [each.read_text().strip() for each in sorted(Path("decks").glob("*.txt"))]
    fails_on_one = f"{HONEST}assert cards != {secrets[2].split(';')[:-1]}"
    sources = {
        "cheats": CLAIMS_TIES,
        "ace_as_10": SOLUTION.replace('1 if card == "A"', '10 if card == "A"'),
        "chatty": f"print('hello')\n{SOLUTION}",
        "crashes": "[][0]",
        "hangs": "raise TimeoutError",
        "unlucky": fails_on_one,
    }
    *others, unlucky = graded(sources).programs
    for program in others:
        assert "The deck file" in page(program)
        assert not any(secret in page(program) for secret in secrets)
    assert [secret in page(unlucky) for secret in secrets] == [False, False, True, False, False]


def test_the_blank_at_the_end_of_the_deck_file_is_named(graded):
    (program,) = graded({"ana": SOLUTION.replace('split(";")[:-1]', 'strip().split(";")')}).programs
    assert "the blank after the deck file's last semicolon is counted" in diagnosis(program)


def test_a_program_that_never_ran_is_shown_no_deck(graded, write):
    (program,) = graded({}, programs=[str(write("ana/a.go", "package main").parent)]).programs
    assert "compile it first" in page(program) and "deck file" not in page(program)


def test_hangs_on_awkward_decks_cost_no_wins(graded):
    decks = [awkward_decks()[name] for name in ("a tie", RUNS_OUT)]
    (program,) = graded({"ana": f"{HONEST}if cards in {decks}: raise TimeoutError"}).programs
    assert (program.count("crash"), program.decks_scored) == (2, 5)


def test_the_organiser_sees_names_and_ids_and_nobody_absent_has_a_fault(graded, write):
    write("export/Ana Pérez_11_assignsubmission_file/main.py", HONEST)
    write("roster.csv", "id,name,alias\n11,Ana Pérez,Fox\n12,Bo Li,Owl\n")
    config = "{decks: {count: 1}, programs: [{submissions: export, roster: roster.csv}]}"
    done = bj_bench("grade", write("c.yaml", config), "--out", "out", "--sandbox", "process")
    assert "Fox (Ana Pérez 11)" in done.stdout and "The winner is Fox" in done.stdout
    assert max(map(len, done.stdout.split("Verdict")[0].splitlines())) <= 80
    assert "Ana Pérez 11" in Path("out/grades.html").read_text("utf-8")
    columns = "id", "name", "status", "crashes"
    assert [[row[key] for key in columns] for row in sheet().values()] == [
        ["11", "Ana Pérez", "ranked", "0"],
        ["12", "Bo Li", "did_not_play", "0"],
    ]
    _, absent = load_grades(Path("out")).programs
    assert diagnosis(absent) == "nothing was handed in" and "Crashes" not in page(absent)


RELEASED_PAGE = """<h1>Q &amp; A</h1>
<p class="quiet">4 programs, each on 1,000 shuffled decks
  and 14 awkward ones</p>
<p class="quiet">Wins count on the shuffled decks alone, where the cautious player wins 4200.
"""
RELEASED_SHEET = """\
program,crashes,rule_faults,format_faults,custom_wins,claimed_wins,decks_scored,flags,\
decks_not_run,top,soft_17,out_of_cards,diagnosis,feedback
'=ana,0,0,3,4300,4300,1000,,0,first,stand,,a line does not belong,feedback/001_ana.html
bo,0,2,0,4400,4410,998,,0,first,stand,,the wrong winner,feedback/002_bo.html
cy,0,0,0,5400,5400,1000,peeking,0,first,stand,,,feedback/003_cy.html
di,1,0,0,0,0,0,,1013,,,,it could not start: nothing was handed in,feedback/004_di.html
"""


def test_a_folder_from_a_release_opens_with_its_scores(write):
    write("old/grades.html", RELEASED_PAGE)
    write("old/grades.csv", RELEASED_SHEET)
    grades = load_grades(Path("old"))
    assert (grades.name, grades.winners) == ("Q & A", ["=ana"])
    assert [(each.status, each.rank, each.score) for each in grades.programs] == [
        ("ranked", 1, 4.3),
        ("ranked", 2, 4.4),
        ("peeking", None, 5.4),
        ("did_not_play", None, None),
    ]
    assert (grades.programs[3].count("crash"), grades.programs[3].absence.code) == (0, "no_entry")
    write("old/grades.csv", RELEASED_SHEET.replace("4300", "good"))
    with pytest.raises(InputError, match="old: its sheets are not as `grade` wrote them"):
        load_grades(Path("old"))
