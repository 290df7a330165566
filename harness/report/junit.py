"""`junit.xml`: a test for each gate, and one for each player, which fails on a fault or peeking."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bj_bench.engine.text import printable

from ..core.results import Results
from .games import StoredGames
from .model import Note, Report, ReportStage, build_report
from .table import aligned


def junit(results: Results, games: StoredGames | None = None) -> str:
    report = build_report(results, games)
    root = Element("testsuites", name=printable(report.name))
    gates, players = (SubElement(root, "testsuite", name=name) for name in ("gates", "players"))
    for gate in results.gates:
        case = SubElement(gates, "testcase", classname="gates", name=printable(gate.gate))
        if not gate.passed:
            SubElement(case, "failure", message=printable(gate.reason))
        SubElement(case, "system-out").text = printable(gate.reason)

    figures, failures = _figures(report), _failures(report)
    for player in results.players:
        case = SubElement(players, "testcase", classname="players", name=printable(player.name))
        if player.absence:
            SubElement(case, "skipped", message=printable(player.absence.reason))
        elif notes := failures.get(player.name):
            message = notes[0].lead.rstrip(":")
            SubElement(case, "failure", message=message).text = "\n".join(map(str, notes))
        SubElement(case, "system-out").text = "\n".join(figures[player.name])
    summary = (line for stage in report.stages for line in _summary(stage))
    SubElement(players, "system-out").text = "\n".join(summary)
    if report.warnings:
        SubElement(players, "system-err").text = "\n".join(map(str, report.warnings))

    for suite in (gates, players, root):
        suite.set("tests", str(len(suite.findall(".//testcase"))))
        suite.set("failures", str(len(suite.findall(".//failure"))))
        suite.set("errors", "0")  # Jenkins' schema requires it
    players.set("skipped", str(len(players.findall(".//skipped"))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _figures(report: Report) -> dict[str, list[str]]:
    lines: dict[str, list[str]] = {each.name: [] for each in report.stages[0].results.players}
    for stage in report.stages:
        prefix = "" if stage is report.stages[0] else f"{stage.title}, "
        tables = (table for section in stage.sections.values() for table in section.tables)
        for column in (column for table in tables for column in aligned(table, [*lines])):
            for own, cell in zip(lines.values(), column.cells, strict=True):
                own += [f"{prefix}{column.title}: {cell}"] if cell else []
    return lines


def _failures(report: Report) -> dict[str | None, list[Note]]:
    failures: dict[str | None, list[Note]] = {}
    for stage in report.stages:
        for note in (note for section in stage.sections.values() for note in section.notes):
            if note.is_failure:
                failures.setdefault(note.player, []).append(note)
        for player in stage.results.players:
            if player.why_unranked:
                failures.setdefault(player.name, [Note(player.why_unranked, player=player.name)])
    return failures


def _summary(stage: ReportStage) -> Iterator[str]:
    yield f"{stage.title}: {' '.join(stage.verdict)}"
    for section in stage.sections.values():
        yield from (str(note) for note in section.notes if not note.is_failure)
        yield from section.legend
