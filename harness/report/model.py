"""What a report of a run says. Every format renders this, and chooses only its layout."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bj_bench.engine.text import counted, printable

from ..core.results import PlayerResult, Results
from . import columns, faults
from .calls import CALLS_LEGEND, calls_table
from .conditions import sizes
from .deck_scores import deck_scores, deck_scores_legend
from .distance import distance_legend, distances
from .flags import flag_notes
from .games import StoredGames
from .mistakes import mistakes_legend, mistakes_table
from .money import money_legend, money_tables
from .movement import news, season_legend
from .table import TextTable, aligned, names_of
from .verdict import FirstPlace, ShowName, first_place, verdict

_TITLES = {
    "leaderboard": "Leaderboard",
    "decks": "Deck by deck",
    "tallies": "Other figures",
    "distance": "Distance from perfect",
    "mistakes": "Mistakes",
    "models": "Language models",
    "money": "Edge and risk",
    "differences": "Against the baseline",
    "season": "The season",
    "flags": "Flags",
    "faults": "Faults",
    "absent": "Did not play",
}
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
    tables: Sequence[TextTable] = ()
    legend: Sequence[str] = ()  # on the method, and on what the columns mean
    notes: Sequence[Note] = ()

    @property
    def title(self) -> str:
        return _TITLES[self.key]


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
    stages = [_stage(results, "Verdict", _sections(results, games, show), show)]
    if fresh := results.confirmation:
        told = {note for section in stages[0].sections.values() for note in section.notes}
        sections = (
            each._replace(notes=[note for note in each.notes if note not in told])
            for each in _sections(fresh, None, show, _APART)
        )
        title = f"On {counted(fresh.decks['count'], 'fresh deck')}"
        stages.append(_stage(fresh, title, sections, show))
    gates = [
        Note("Gate passed:", gate.statement)
        if gate.passed
        else Note("Gate FAILED:", gate.statement, is_failure=True)
        for gate in results.gates
    ]
    warnings = [Note("Warning:", warning) for warning in results.warnings]
    return Report(results.name, sizes(results), stages, gates, warnings)


def _stage(
    results: Results, title: str, sections: Iterable[ReportSection], show: ShowName
) -> ReportStage:
    kept = {each.key: each for each in sections if any(each.tables) or each.notes}
    sentences = verdict(results, show).sentences
    return ReportStage(results, title, first_place(results, show), sentences, kept)


def _sections(
    results: Results, games: StoredGames | None, show: ShowName, *preface: str
) -> Iterator[ReportSection]:
    legend = [*preface, *columns.leaderboard_legend(results)]
    yield ReportSection("leaderboard", [columns.leaderboard(results, show)], legend)
    scores = deck_scores(results, games) if games else []
    yield ReportSection("decks", [scores], deck_scores_legend(scores))
    yield ReportSection("tallies", [columns.tallies(results)])
    yield ReportSection("distance", [distances(results)], distance_legend(results))
    yield ReportSection("mistakes", [mistakes_table(results)], mistakes_legend(results))
    yield _models(results)
    yield ReportSection("money", money_tables(results), money_legend(results))
    legend = columns.against_baseline_legend(results)
    yield ReportSection("differences", [columns.against_baseline(results)], legend)
    if season := results.season:
        yield ReportSection("season", [], season_legend(season), [*map(Note, news(season, show))])
    yield ReportSection("flags", notes=[*map(Note, flag_notes(results, show))])
    yield ReportSection("faults", notes=[*map(_fault, faults.faulted_in_play(results))])
    yield ReportSection("absent", notes=[*map(_fault, faults.did_not_play(results))])


def _models(results: Results) -> ReportSection:
    if table := calls_table(results):
        table += aligned(mistakes_table(results), names_of(table))[:1]
    habits = [
        Note(habit, player=player.name)
        for player in results.players
        for habit in (player.model.habits if player.model else ())
    ]
    return ReportSection("models", [table], [CALLS_LEGEND], habits)


def _fault(player: PlayerResult) -> Note:
    """Count a player's faults, and quote the first, or the one that kept it from starting."""
    if player.absence:
        return Note("did not play:", faults.cut(player.absence.reason), player=player.name)
    if player.never_started:
        fault, words = player.fault_reports[-1], "could not start:"
        quote = faults.why_not_started(player)
    else:
        fault = player.fault_reports[0]
        words = f"{faults.forfeits(player)}. The {'first' if player.faults > 1 else 'fault'}:"
        quote = f"{faults.place_of(fault)}: {fault.explanation}"
    return Note(words, faults.cut(quote), fault.traceback, player.name, is_failure=True)
