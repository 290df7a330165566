"""The page's layout of tables: side by side, with each interval beneath its figure."""

from collections.abc import Iterable
from typing import NamedTuple

from bj_bench.engine.text import counted

from ...core.flags import DISQUALIFIED
from ...core.results import PlayerResult, Results
from ..model import ReportSection, ReportStage
from ..table import Column, TextTable, aligned, names_of

_IN_THE_LEADERBOARD = "distance", "tallies"


class BoardColumn(NamedTuple):
    main: Column
    beneath: Column | None = None


class BoardRow(NamedTuple):
    player: PlayerResult
    tags: list[tuple[str, str]]  # each one's CSS class, and its words


class Board(NamedTuple):
    columns: list[BoardColumn]
    rows: list[BoardRow]


def page_sections(stage: ReportStage) -> list[ReportSection]:
    """Return a stage's sections, with the leaderboard taking in those that it has room for."""
    sections = dict(stage.sections)
    merged = [sections.pop(key) for key in ("leaderboard", *_IN_THE_LEADERBOARD) if key in sections]
    tables = [table for section in merged for table in section.tables]
    legend = [sentence for section in merged for sentence in section.legend]
    return [merged[0]._replace(tables=tables, legend=legend), *sections.values()]


def board(results: Results, tables: Iterable[TextTable]) -> Board:
    first, *others = tables
    names, columns = names_of(first), list[BoardColumn]()
    for column in (*first, *(each for table in others for each in aligned(table, names))):
        is_beneath = column.is_beneath
        columns.append(
            BoardColumn(columns.pop().main, column) if is_beneath else BoardColumn(column)
        )
    players = {player.name: player for player in results.players}
    return Board(
        columns, [BoardRow(players[name], _tags(results, players[name])) for name in names]
    )


def _tags(results: Results, player: PlayerResult) -> list[tuple[str, str]]:
    tags = [("plain", "baseline")] * (player.name == results.baseline)
    if player.status != "ranked":
        tags.append(("bad", player.status))
    elif player.faults:
        tags.append(("bad", counted(player.faults, "fault")))
    tags += [("flag", flag) for flag in player.flags if flag not in (DISQUALIFIED, player.status)]
    movement = results.season.movements.get(player.name) if results.season else None
    if movement and movement.entry == "changed" and not player.never_started:
        judged = "" if movement.outcome == "undecided" else f", {movement.outcome}"
        tags.append(("news", f"changed{judged}"))
    return [(kind, words.replace("_", " ")) for kind, words in tags]
