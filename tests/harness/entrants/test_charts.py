"""Strategy charts, as spreadsheets save them."""

import os

import pytest

from bj_bench.harness.entrants.charts import load_chart
from support.runs import ROOT, needs_posix, player, rows, tournament

CASINO = ROOT / "configs/charts/casino.csv"
CLEAN = CASINO.read_text().partition("\n")[2]  # less its comment


@pytest.mark.parametrize("rules", ["workshop", "betting"])
def test_a_chart_plays_as_the_code_that_it_describes(rules):
    results = tournament(["basic", str(CASINO)], 200, rules=rules)
    assert rows(results, "casino") == rows(results, "basic")
    assert (player(results, "casino").flags, results.sandbox) == (["identical"], [])


def ace_first(text):
    cells = (line.split(",") for line in text.splitlines())
    return "\n".join(",".join([row[0], row[-1], *row[1:-1]]) for row in cells)


SAME = {
    "semicolons and CRLF": CLEAN.replace(",", ";").replace("\n", "\r\n"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "a mark, a title and empty rows": f"\ufeffMy chart,,\n,,Dealer's card\n\n{CLEAN},,,\n# notes\n",
    "words in quotes": CLEAN.replace(",H", ',"Hit"').replace(",S", ", stand "),
    "an empty corner and margin": "".join(f",{line}\n" for line in CLEAN[4:].splitlines()),
    "full-width letters": CLEAN.replace(",H", ",\uff28"),
    "the ace first": ace_first(CLEAN),
    "other labels": CLEAN.replace("hard 4-11", "11 or less")
    .replace("hard ", "H")
    .replace("soft 18", '"A,7"')
    .replace(",10,A", ",T,11"),
    "sections": CLEAN.replace("soft 12", "\nSoft,2,3,4,5,6,7,8,9,10,A\n12")
    .replace("soft ", "")
    .replace("hard ", ""),
}


@pytest.mark.parametrize("variation", SAME)
def test_a_variation_reads_the_same(write, variation):
    assert load_chart(write("chart.csv", SAME[variation])).cells == load_chart(CASINO).cells


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hard 13,S,S", "hard 13,S,", "chart.csv: hard 13 against 3 is missing; give each"),
        ("hard 4-11", "hard 4-10", "hard 11 against 2 is missing, and so are 9 more cells"),
        ("hard 13,S,S", "hard 13,S,X", "line 4: hard 13 against 3 is 'x', and must be a move"),
        ("hard 13,S,S", "hard 13,S,H/S", "hard 13 against 3 is 'h/s', and must be a move"),
        ("hard 13,S,S", "hard 13,S,2", "hard 13 against 3 is '2', and must be a move"),
        ("hard 13,S,S", "hard 13,S,P", "hard 13 against 3 is 'p', and only a pair can split"),
        ("hard 17+,S", "hard 17+,1", "hard 20 against 2 is '1', and that means hit"),
        ("hard 13", '"10,3"', "line 4: unknown hand '10,3' (try 'hard 12'"),
        ("hard 13", "", "line 4: moves with no hand"),
        ("hard 13", "hard 12", "line 4: hard 12 against 2 was given a different move earlier"),
        ("hard 13", "Pairs\n13", "line 5: no pair adds up to 13"),
        (",10,A", ",10,", "hard 4 against A is missing"),
        (CLEAN, "", "chart.csv: no row holds the up cards"),
        (CLEAN, CLEAN.partition("\n")[2], "add a first row that names the columns"),
        (CLEAN, CLEAN.partition("soft")[0], "there are no soft hands; add rows from 'soft 13'"),
        (CLEAN, CLEAN.partition("soft 18")[0], "soft 18 against 2 is missing"),
        (CLEAN, f"8{',S' * 10}\n{CLEAN}", "line 1: moves come before the up cards"),
        (CLEAN, f"{CLEAN}S,Split", "'s' means stand, not 'split'; write those cells as words"),
        (CLEAN, "hand,up,move\n12,2,H\n12,15,H", "line 3: unknown up card '15'"),
    ],
)
def test_a_bad_cell_is_named(write, old, new, message):
    assert message in load_chart(write("chart.csv", CLEAN.replace(old, new))).reason


@needs_posix
def test_a_bad_chart_is_ranked_last_and_a_link_is_not_read(write):
    write("entries/bad.csv", CLEAN.replace("hard 13", "?"))
    os.symlink(CASINO, "entries/link.csv")
    _, *last = tournament(["cautious", "entries/*"], luck="ignore").players
    assert [each.never_started for each in last] == [True, True]
    assert "entries/link.csv is a link" in last[1].fault_reports[0].message
