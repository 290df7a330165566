"""A run's two tables, as text in columns. Every form of the report shows these same figures."""

from typing import NamedTuple

from bj_bench.engine.text import counted

from ..core.figures import interval, p_value, signed
from ..core.metrics import METRICS
from ..core.results import PlayerResult, Results
from ..core.standings import Standings
from ..sandbox.registry import sandbox_with
from .verdict import ShowName, too_few_decks


class Column(NamedTuple):
    heading: str  # a line break marks where it may be folded
    cells: list[str]
    is_name: bool = False  # its heading and cells are other people's text
    is_minor: bool = False  # it may be left out for lack of room


def leaderboard(results: Results, show: ShowName = str) -> list[Column]:
    players, unit = results.players, METRICS[results.metric].unit.replace(" ", "\n", 1)
    columns = [
        *(_money_columns if METRICS[results.metric].is_money else _round_columns)(players),
        Column(unit, [f"{each.played:.3f}" for each in players]),
    ]
    span = Column("95% interval", [f"{each.low:.3f} to {each.high:.3f}" for each in players])
    if results.luck == "ignore":
        columns.append(span)
    else:  # the interval stands just after the mean that it is for
        adjusted = Column("adjusted", [f"{each.adjusted:.3f}" for each in players])
        columns += [adjusted, span] if results.ranked_by == "adjusted" else [span, adjusted]
    columns = [_blank_where_not_played(column, players) for column in columns]
    columns.insert(0, Column("player", [show(each.name) for each in players], is_name=True))
    if results.pairs:
        columns.insert(0, Column("rank", _ranks(results)))
    if any(each.faults for each in players):
        columns.append(Column("faults", [f"{each.faults:,}" for each in players]))
    return columns


def against_baseline(results: Results, show: ShowName = str) -> list[Column]:
    """No columns at all, if no comparison counts."""
    if not (rows := Standings.of(results).against_baseline):
        return []
    corrected, unbounded = len(rows) > 1, too_few_decks(results)
    intervals = ["unbounded" if unbounded else interval(each.low, each.high) for each in rows]
    return [
        Column(
            f"against {show(results.baseline)}", [show(each.player) for each in rows], is_name=True
        ),
        Column("difference", [signed(each.difference) for each in rows]),
        Column("95%+ interval" if corrected else "95% interval", intervals),
        Column("p (Holm)" if corrected else "p", [p_value(each.p_corrected) for each in rows]),
        Column("test", [each.test for each in rows], is_minor=True),
    ]


def legend(results: Results) -> list[str]:
    """Which score is ranked, and what the columns that need it mean."""
    sentences = [
        f"Ranked by the {'adjusted score' if results.luck == 'remove' else 'score as played'}."
    ]
    if results.luck != "ignore":
        sentences.append("Adjusting takes the luck out, and assumes fairly shuffled decks.")
    ranks = _ranks(results) if results.pairs else []
    if ranges := [rank for rank in ranks if "-" in rank and rank != "-"]:
        sentences.append(f"A rank such as {ranges[0]} is the range of places still possible.")
    if "-" in ranks:
        sentences.append("A player that did not start, was disqualified or peeked has no rank.")
    return sentences


def sizes(results: Results) -> str:
    players, decks = (
        counted(len(results.players), "player"),
        counted(results.decks["count"], "deck"),
    )
    limit = f" of at most {results.until_decided:,}" if results.until_decided else ""
    if results.distinct_decks < results.decks["count"]:
        limit += f" ({results.distinct_decks:,} different)"
    return f"{players}, {decks}{limit}, {results.rules.preset} rules"


def sandbox(results: Results) -> str:
    if not results.sandbox:
        return "none needed: no player had code of its own"
    kind = sandbox_with(results.sandbox)
    caveat = "" if kind and kind.hides_files else " (players could read the decks)"
    return ", ".join(results.sandbox) + caveat


def _ranks(results: Results) -> list[str]:
    places = Standings.of(results).places()
    return [
        "-".join(map(str, sorted({*places[each.name]}))) if each.status == "ranked" else "-"
        for each in results.players
    ]


def _blank_where_not_played(column: Column, players: list[PlayerResult]) -> Column:
    cells = zip(column.cells, players, strict=True)
    return column._replace(cells=["-" if each.never_started else cell for cell, each in cells])


def _round_columns(players: list[PlayerResult]) -> list[Column]:
    return [
        Column("rounds\nwon", [f"{each.wins:,}" for each in players], is_minor=True),
        Column("rounds\nplayed", [f"{each.rounds:,}" for each in players], is_minor=True),
        Column("win\nrate", [_win_rate(each) for each in players], is_minor=True),
    ]


def _money_columns(players: list[PlayerResult]) -> list[Column]:
    returns = [
        "-" if each.return_per_bet is None else f"{each.return_per_bet:+.4f}" for each in players
    ]
    return [
        Column("return\nper bet", returns, is_minor=True),
        Column("ruined", [f"{each.ruined:.1%}" for each in players], is_minor=True),
    ]


def _win_rate(player: PlayerResult) -> str:
    return f"{player.wins / player.rounds:.1%}" if player.rounds else "-"
