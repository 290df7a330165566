"""The reports have the run's figures, and keep other people's text as text."""

import csv
import json
import os
import re
import shutil
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from bj_bench.engine.text import printable
from bj_bench.harness import rebuild_reports
from bj_bench.harness.cli.terminal.results import print_report
from bj_bench.harness.report.page import page
from support.pages import Page, read, rendered_markdown
from support.runs import bj_bench, needs_sandbox, tournament, with_slashes
from support.texts import HOSTILE

NAMES = set(map(printable, HOSTILE))
CAUTIOUS, PERFECT = 4.27583, 4.53071


@pytest.mark.parametrize("luck", ["remove", "show"])
def test_the_tables_have_the_figures_in_the_json(luck):
    results = tournament(["cautious", "threshold", "random"], 150, luck=luck)
    data, expected = json.loads(read(results, "results.json")), []
    for each in data["players"]:
        score, other = each[data["ranked_by"]], each["adjusted" if luck == "show" else "played"]
        tallies = f"{each['wins']:,} {each['rounds']:,} {each['wins'] / each['rounds']:.1%}"
        shortfall = "{:.3f} {:.3f} to {:.3f}".format(
            *(max(PERFECT - figure, 0) for figure in (score, each["high"], each["low"]))
        )
        distance = f"{shortfall} {(score - CAUTIOUS) / (PERFECT - CAUTIOUS):z.0%}"
        rows = (
            f"{score:.3f} {each['low']:.3f} to {each['high']:.3f}",
            f"{other:.3f} {tallies}",
            "0.255 exact 0% exact" if each["name"] == "cautious" else distance,
        )
        expected += [f"{each['name']} {row}" for row in rows]
    for each in data["comparisons"]:
        expected.append("{player} {difference:+.3f} {low:+.3f} to {high:+.3f}".format(**each))
    text = "\n".join(map(" ".join, rendered_markdown(results).rows))
    assert [row for row in expected if row not in text] == []


@needs_sandbox
def test_hostile_text_stays_text_in_markdown_and_html(hostile):
    markdown, html = rendered_markdown(hostile), Page(read(hostile, "report.html"))
    for rows in (markdown.rows, html.rows):
        names = [row[rows[0].index("player")] for row in rows[1:6]]
        tags = r" (baseline|identical|disqualified|\d+ faults)"
        assert {re.sub(tags, "", name) for name in names} == NAMES
    assert not {"img", "a", "i", "em", "script"} & set(markdown.tags)
    assert [markdown.tags.count(tag) for tag in ("h1", "strong")] == [1, 1 + len(NAMES)]
    assert ("img" not in html.tags) and html.tags.count("script") == 3
    assert f"Exception: {HOSTILE[0]}" in html.text


@needs_sandbox
def test_hostile_text_stays_text_in_xml_csv_transcripts_and_the_terminal(hostile, capsys):
    suites = ElementTree.fromstring(read(hostile, "junit.xml"))
    assert {case.get("name") for case in suites[1].iter("testcase")} == NAMES
    assert (suites.get("tests"), suites.get("failures")) == ("7", "3")
    assert [each.get("errors") for each in (suites, *suites)] == ["0"] * 3
    assert HOSTILE[0] in suites[1].find(".//failure").text
    cells = {row["player"] for row in csv.DictReader(read(hostile, "decks.csv").splitlines())}
    assert cells == NAMES - {"=1+1"} | {"'=1+1"}
    assert read(hostile, "transcripts/deck_01.txt").splitlines().count("[Game over]") == 5

    print_report(hostile, details=True)
    shown = capsys.readouterr().out + bj_bench("show", hostile.folder, 1).stdout
    files = (file for file in hostile.folder.rglob("*.*") if file.suffix != ".sqlite")
    for text in (shown, *(file.read_bytes().decode().replace(os.linesep, "\n") for file in files)):
        outside_tracebacks = re.sub("<pre>.*?</pre>", "", text, flags=re.DOTALL)
        assert not re.search("[\x1b\r\u202e\uffff]", text)
        assert "\n# two" not in outside_tracebacks


def test_the_badge_names_a_leader_only_if_there_is_one():
    def message(decks, **keys):
        results = tournament(["random", {"builtin": "basic", "name": "<b>&"}], decks, **keys)
        return ElementTree.fromstring(read(results, "badge.svg"))[0].text, results

    text, results = message(100)
    assert text == f"bj-bench: <b>& leads: {results.players[0].adjusted:.3f}"
    assert message(2)[0] == "bj-bench: no clear leader"
    assert message(2, gates=[{"player": "random", "beats": "<b>&"}])[0] == "bj-bench: a gate failed"


@needs_sandbox
def test_reports_are_rebuilt_from_the_folder_alone(hostile):
    shutil.copytree(
        hostile.folder, "moved", ignore=shutil.ignore_patterns("*.html", "*.md", "*.svg")
    )
    rebuilt = rebuild_reports("moved")
    assert len(rebuilt) == 4
    assert all(file.read_bytes() == (hostile.folder / file.name).read_bytes() for file in rebuilt)
    assert with_slashes(bj_bench("report", "moved").stdout).startswith("Wrote moved/report.html\n")


def test_the_chart_is_the_one_that_was_played():
    rows = Page(read(tournament(["basic"], 3000, luck="ignore"), "report.html")).rows
    chart = {hand: "".join(cells) for hand, *cells in rows}
    assert (chart["hard 12"], chart["soft 18"]) == ("HHSSSHHHHH", "SSSSSSSHHH")


@pytest.mark.long
def test_the_page_stays_small_however_many_players_and_transcripts():
    results = tournament(["cautious", "random"], 128, transcripts="all")
    (baseline, other), (comparison,) = results.players, results.comparisons
    names = [f"{'&🂡' * 47} {number}" for number in range(999)]
    crowd = replace(
        results,
        players=[baseline, *(replace(other, name=name) for name in names)],
        comparisons=[replace(comparison, player=name) for name in names],
        pairs=[],
    )
    text = page(replace(crowd, confirmation=crowd), private=results)
    assert len(text.encode()) < 5_000_000
    assert names[-1] in Page(text).text and 'id="games"' in text
    assert re.search(r"Only the best \d\d? have a chart", text)
