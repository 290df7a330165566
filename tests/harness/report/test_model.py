"""Every format shows all that the report model holds."""

import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from bj_bench.harness import publish, run
from bj_bench.harness.cli.terminal.results import print_report
from bj_bench.harness.report.games import StoredGames
from bj_bench.harness.report.model import build_report
from bj_bench.harness.report.public import public_results
from bj_bench.harness.report.table import figures_of, names_of
from support.pages import Page, read, rendered_markdown
from support.runs import SEED, needs_sandbox

pytestmark = needs_sandbox

SHAKY = """
def decide(view):
    return "surrender" if view.total == 4 else "hit" if view.total < 12 else "stand"
"""


@pytest.fixture(scope="module", params=["workshop", "betting"])
def results(request, tmp_path_factory):
    """A run with every section: two stages, a season, faults, flags, gates and a warning."""
    folder = tmp_path_factory.mktemp("whole")
    (folder / "shaky.py").write_text(SHAKY)
    (folder / "broken.py").write_text("def")
    (folder / "1.txt").write_text("2 2 2 2 K 9 Q 8 J 7 " * 5)
    (folder / "2.txt").write_text("K 9 Q 8 J 7 A 5 6 3 " * 5)
    twin = {"builtin": "cautious", "name": "twin"}
    config = {
        "rules": request.param,
        "decks": {"files": str(folder / "?.txt")},
        "confirm": {"count": 200},
        "players": ["cautious", twin, "basic", str(folder / "shaky.py"), str(folder / "broken.py")],
        "gates": ["no_faults", {"player": "basic", "max_faults": 0}],
        "history": str(folder / "history.json"),
    }
    return run(config, seed=SEED, out=folder / "run", workers=1)


def squeezed(text):
    return " ".join(text.split())


def sections_of(report):
    return [section for stage in report.stages for section in stage.sections.values()]


def sentences_of(report):
    notes = [*report.gates, *(note for each in sections_of(report) for note in each.notes)]
    return [
        *(sentence for stage in report.stages for sentence in stage.verdict),
        *(sentence for section in sections_of(report) for sentence in section.legend),
        *(f"{note.lead} {note.quote}" for note in notes),
    ]


def missing(report, text, rows):
    """The sentences that the text lacks, and the cells that are in no row of their player's."""
    text, rows = squeezed(text), [f" {squeezed(row)} " for row in rows]
    cells = [
        (name, cell)
        for section in sections_of(report)
        for table in section.tables
        for column in figures_of(table)
        for name, cell in zip(names_of(table), column.cells, strict=True)
        if cell not in ("", "-")
    ]
    return [
        *(each for each in sentences_of(report) if squeezed(each) not in text),
        *(
            (name, cell)
            for name, cell in cells
            if not any(f" {name} " in row and f" {cell} " in row for row in rows)
        ),
    ]


def missing_from_page(report, page):
    return missing(report, page.text, map(" ".join, page.rows))


def test_the_run_has_every_section(results):
    report = build_report(results, StoredGames(results))
    own = "money" if results.metric == "money" else "distance"
    expected = "leaderboard decks tallies mistakes differences season flags faults absent " + own
    assert {section.key for section in sections_of(report)} == set(expected.split())
    assert "faults" in report.stages[1].sections and report.warnings
    assert [gate.is_failure for gate in report.gates] == [True, False]


def test_the_markdown_the_page_and_the_notebook_agree(results):
    report = build_report(results, StoredGames(results))
    html = Page(read(results, "report.html")), Page(results._repr_html_())
    for page in (rendered_markdown(results), *html):
        assert missing_from_page(report, page) == []
        assert all(warning.quote in squeezed(page.text) for warning in report.warnings)


def test_the_terminal_agrees_and_says_less_without_details(results, capsys):
    report = build_report(results, StoredGames(results))
    print_report(results, details=True)
    printed = capsys.readouterr().out
    assert missing(report, printed, printed.splitlines()) == []
    assert report.warnings[0].quote not in printed

    print_report(results)
    printed = capsys.readouterr().out
    left_out = missing(report, printed, printed.splitlines())
    legends = {sentence for section in sections_of(report) for sentence in section.legend}
    assert {each for each in left_out if isinstance(each, str)} == legends
    assert printed.count("95% interval") == 2


def test_junit_agrees(results):
    report = build_report(results, StoredGames(results))
    gates, players = ElementTree.fromstring(read(results, "junit.xml"))
    rows = [" ".join([case.get("name"), *case.itertext()]) for case in players.iter("testcase")]
    assert missing(report._replace(gates=[]), " ".join(players.itertext()), rows) == []
    assert [case.find("failure") is not None for case in gates] == [True, False]
    assert (players.get("tests"), players.get("failures")) == ("5", "2")


def test_the_site_agrees(results):
    publish(results.folder, "site")
    report = build_report(public_results(results), StoredGames(results))
    site = replace(results, folder=Path("site"))
    for page in (Page(read(site, "index.html")), rendered_markdown(site)):
        assert missing_from_page(report, page) == []
    standings = json.loads(read(site, "standings.json"))
    verdicts = [each["verdict"] for each in (standings, standings["confirmation"])]
    assert verdicts == [" ".join(stage.verdict) for stage in report.stages]


def test_a_notebook_shows_results_whose_folder_is_gone(results):
    gone = replace(results, folder=Path("gone"))
    assert missing_from_page(build_report(gone), Page(gone._repr_html_())) == []


def test_the_page_shows_a_fault_on_the_fresh_decks_in_full_and_tags_its_player(results):
    (shaky,) = (each for each in results.confirmation.players if each.name == "shaky")
    html = read(results, "report.html")
    fresh = Page(html[html.index('id="confirmation"') : html.index('id="players"')])
    last = shaky.fault_reports[min(shaky.faults, 5) - 1]
    assert f"Fresh deck {last.deck}, round {last.round}, " in fresh.text
    assert any(cell.startswith("shaky ") for row in fresh.rows for cell in row)
