"""What a report of a run says. Every format renders this, and chooses only its layout."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bj_bench.engine.text import counted, printable

from ..core.results import PlayerResult, Results
from . import columns, distance, faults, money, movement
from .conditions import sizes
from .deck_scores import deck_scores, deck_scores_legend
from .flags import flag_notes
from .games import StoredGames
from .table import TextTable
from .verdict import FirstPlace, ShowName, first_place, verdict

_APART = "These decks were newly shuffled. They are judged apart from the given decks."


class Note(NamedTuple):
    words: str  # ours; they follow the player's name, if there is a player
    quote: str = ""  # one line, which may hold anyone's text
    traceback: str = ""
    player: str | None = None
    is_failure: bool = False

    @property
    def lead(self) -> str:
        return self.words if self.player is None else f"{printable(self.player)} {self.words}"

    @property
    def details(self) -> str:
        """The quote and the traceback as plain text, indented to stand beneath the lead."""
        return f"  {printable(self.quote)}\n{faults.set_in(self.traceback)}".rstrip()

    def __str__(self) -> str:
        return f"{self.lead}\n{self.details}".rstrip()


class ReportSection(NamedTuple):
    key: str
    title: str
    tables: Sequence[TextTable] = ()
    notes: Sequence[Note] = ()
    legend: Sequence[str] = ()  # on the method, and on what the columns mean
    is_detail: bool = False  # a brief report leaves it out, as it does every legend


class ReportStage(NamedTuple):
    """The given decks of a run, or the fresh ones that confirm them."""

    results: Results
    title: str
    first_place: FirstPlace
    verdict: list[str]
    sections: dict[str, ReportSection]  # by key, in order; none is empty


class Report(NamedTuple):
    name: str
    sizes: str
    stages: list[ReportStage]
    gates: list[Note]
    warnings: list[Note]


def build_report(
    results: Results, games: StoredGames | None = None, show: ShowName = printable
) -> Report:
    """Choose a report's contents. Each deck's score is included only if `games` is given."""
    stages = [_stage(results, "Verdict", games, show)]
    if fresh := results.confirmation:
        title = f"On {counted(fresh.decks['count'], 'fresh deck')}"
        stages.append(_stage(fresh, title, None, show, _APART))
    gates = [
        Note("Gate passed:", gate.statement)
        if gate.passed
        else Note("Gate FAILED:", gate.statement, is_failure=True)
        for gate in results.gates
    ]
    warnings = [Note("Warning:", warning) for warning in results.warnings]
    return Report(results.name, sizes(results), stages, gates, warnings)


def _stage(
    results: Results, title: str, games: StoredGames | None, show: ShowName, *preface: str
) -> ReportStage:
    sections = {
        section.key: section
        for section in _sections(results, games, show, preface)
        if any(section.tables) or section.notes
    }
    return ReportStage(
        results, title, first_place(results, show), verdict(results, show).sentences, sections
    )


def _sections(
    results: Results, games: StoredGames | None, show: ShowName, preface: Sequence[str]
) -> Iterator[ReportSection]:
    legend = [*preface, *columns.leaderboard_legend(results)]
    yield ReportSection(
        "leaderboard", "Leaderboard", [columns.leaderboard(results, show)], (), legend
    )
    scores = deck_scores(results, games) if games else []
    yield ReportSection("decks", "Deck by deck", [scores], legend=deck_scores_legend(scores))
    yield ReportSection("tallies", "Other figures", [columns.tallies(results)], is_detail=True)
    yield ReportSection(
        "distance",
        "Distance from perfect",
        [distance.distances(results)],
        legend=distance.distance_legend(results),
        is_detail=True,
    )
    yield ReportSection(
        "money",
        "Edge and risk",
        money.money_tables(results),
        legend=money.money_legend(results),
        is_detail=True,
    )
    yield ReportSection(
        "differences",
        "Against the baseline",
        [columns.against_baseline(results)],
        legend=columns.against_baseline_legend(results),
        is_detail=True,
    )
    if season := results.season:
        news = [*map(Note, movement.news(season, show))]
        yield ReportSection(
            "season", "The season", notes=news, legend=movement.season_legend(season)
        )
    yield ReportSection("flags", "Flags", notes=[*map(Note, flag_notes(results, show))])
    yield ReportSection("faults", "Faults", notes=[*map(_fault, faults.faulted_in_play(results))])
    yield ReportSection(
        "absent", "Did not play", notes=[*map(_fault, faults.did_not_play(results))]
    )


def _fault(player: PlayerResult) -> Note:
    """Count a player's faults, and quote the first, or the one that kept it from starting."""
    if player.never_started:
        fault, words = player.fault_reports[-1], "could not start:"
        quote = faults.why_not_started(player)
    else:
        fault = player.fault_reports[0]
        words = f"{faults.forfeits(player)}. The {'first' if player.faults > 1 else 'fault'}:"
        quote = f"{faults.place_of(fault)}: {fault.explanation}"
    return Note(words, faults.cut(quote), fault.traceback, player.name, is_failure=True)
