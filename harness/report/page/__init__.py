"""`report.html`: one file, which asks the network for nothing."""

from ...core.results import Results
from ...core.standings import Standings
from ...store.saved import date_of
from .. import faults
from ..games import CARDS_CHARTED, StoredGames
from ..model import Report, build_report
from . import plots
from .rendering import render
from .replays import chosen_replays

_MOST_BYTES = 5_000_000
_MOST_IN_MATRIX = 50  # players; this and the rest are halved until the page fits
_MOST_IN_DETAIL = 100
_CARDS_REPLAYED = 400_000  # of all players' games; each takes about six bytes
_ROOM_FOR_FAULTS = 150_000  # characters, before they are escaped
_SHRINKINGS = 1, 2, 4, 8, 16
_FAULTS_TRACED = 200  # of each player's, which keeps the page quick to write


def page(results: Results, private: Results | None = None) -> str:
    """Render the organiser's page, or the public one if `results` is a scrubbed copy of `private`.

    Every word comes from `results`. `private` serves only to open the run's databases.
    """
    games = StoredGames(private or results, _FAULTS_TRACED, with_replies=private is None)
    report = build_report(results, games)
    for shrinking in _SHRINKINGS:
        text = _page(report, games, shrinking, is_public=bool(private))
        if len(text.encode()) < _MOST_BYTES:
            break
    return text


def _page(report: Report, games: StoredGames, shrinking: int, *, is_public: bool) -> str:
    results = report.stages[0].results
    most, standings = _MOST_IN_DETAIL // shrinking, Standings.of(results)
    played = [player for player in results.players if not player.never_started]
    faulty = sum(bool(each.faults) for stage in report.stages for each in stage.results.players)
    detailed = played[:most]
    profiled = detailed + [player for player in played[most:] if player.faults][:most]
    return render(
        "page.html",
        results=results,
        report=report,
        is_public=is_public,
        date=date_of(games.database),
        unit=results.unit,
        standings=standings,
        games=games,
        played=played,
        detailed=detailed,
        profiled=profiled,
        linked={player.name for player in profiled + faults.did_not_play(results)[:most]},
        room_for_faults=_ROOM_FOR_FAULTS // shrinking // max(faulty, 1),
        decks_charted=games.decks_within(CARDS_CHARTED),
        replays=chosen_replays(results, games, detailed, _CARDS_REPLAYED // shrinking),
        seconds=games.database.seconds(),
        estimates=games.database.estimates(),
        matrix=plots.matrix(standings, _MOST_IN_MATRIX // shrinking) if results.pairs else {},
    )
