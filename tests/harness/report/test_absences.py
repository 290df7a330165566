"""A student who handed in nothing has no fault, in any output."""

import json
import re
from xml.etree import ElementTree

import pytest

from bj_bench.harness import load_results, publish, replay, run
from bj_bench.harness.core.absences import NO_ENTRY, Absence
from support.pages import read
from support.runs import ROOT, player
from support.surface import FOLDERS, SECOND

CHART = (ROOT / "configs/charts/casino.csv").read_text()


@pytest.fixture
def config(write):
    write("class/ana.csv", CHART)
    write("roster.csv", "id,name\n1,Ana\n2,Bo")
    entries = {"submissions": "class", "roster": "roster.csv"}
    return {"decks": {"count": 3}, "players": ["cautious", entries], "gates": ["no_faults"]}


def test_no_output_counts_a_fault(config):
    results = run(config, out="out")
    bo = player(results, "Bo")
    assert (bo.status, bo.faults, bo.fault_reports, bo.flags) == ("did_not_play", 0, [], [])
    assert results.passed and load_results("out") == results
    assert replay("out", 1, ["Bo"])[0].absence == Absence(NO_ENTRY, "nothing was handed in")

    standings = json.loads(publish("out", "site")[0].read_text("utf-8"))
    assert [each["faults"] for each in standings["players"]] == [0, 0, 0]
    junit = ElementTree.fromstring(read(results, "junit.xml"))
    assert (junit.get("failures"), len(junit.findall(".//skipped"))) == ("0", 1)
    for file in ("leaderboard.md", "junit.xml", "report.html"):
        assert "nothing was handed in" in read(results, file)
        assert not re.search(r"could not start|\b1 fault", read(results, file))
    for file in ("decks.csv", "transcripts/deck_1.txt"):
        assert not re.search(r"\bstart\b|disqualified", read(results, file))


def test_a_gate_on_the_student_alone_fails(config):
    (gate,) = run(config | {"gates": [{"player": "Bo", "max_faults": 0}]}).gates
    assert (gate.passed, gate.reason) == (False, "Bo did not play")


def test_a_released_run_tells_a_missing_entry_from_a_broken_one():
    results = load_results(FOLDERS[SECOND] / "runs/students")
    assert player(results, "Wren").absence.code == NO_ENTRY
    assert player(results, "Lynx").absence is None
