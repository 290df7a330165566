"""`report.html`: one file, which asks the network for nothing."""

from ...core import figures
from ...core.metrics import METRICS
from ...core.results import Results
from ...core.standings import Standings
from ...store.saved import date_of
from .. import columns, deck_scores, distance, faults, flags, money, movement, verdict
from ..games import CARDS_CHARTED, StoredGames
from . import commands, plots
from .board import board
from .rendering import render
from .replays import chosen_replays

_MOST_BYTES = 5_000_000
_MOST_IN_MATRIX = 50  # players; this and the rest are halved until the page fits
_MOST_IN_DETAIL = 100
_CARDS_REPLAYED = 400_000  # of all players' games; each takes up to four bytes
_ROOM_FOR_FAULTS = 150_000  # characters, before they are escaped
_SHRINKINGS = 1, 2, 4, 8, 16
_FAULTS_TRACED = 200  # of each player's, which keeps the page quick to write


def page(results: Results, private: Results | None = None) -> str:
    """The organiser's page; or the public one, if `results` is a scrubbed copy of `private`.

    Every word comes from `results`. `private` serves only to open the run's database.
    """
    games = StoredGames(private or results, _FAULTS_TRACED)
    for shrinking in _SHRINKINGS:
        text = _page(results, games, shrinking, is_public=private is not None)
        if len(text.encode()) < _MOST_BYTES:
            break
    return text


def _page(results: Results, games: StoredGames, shrinking: int, *, is_public: bool) -> str:
    most, standings = _MOST_IN_DETAIL // shrinking, Standings.of(results)
    played = [player for player in results.players if not player.never_started]
    faulty, absent = faults.faulted_in_play(results), faults.did_not_play(results)
    detailed = played[:most]
    profiled = detailed + [player for player in played[most:] if player.faults][:most]
    return render(
        "page.html",
        results=results,
        is_public=is_public,
        date=date_of(games.database),
        unit=METRICS[results.metric].unit,
        standings=standings,
        games=games,
        played=played,
        detailed=detailed,
        profiled=profiled,
        linked={player.name for player in profiled + absent[:most]},
        faulty=faulty,
        absent=absent,
        room_for_faults=_ROOM_FOR_FAULTS // shrinking // max(len(faulty + absent), 1),
        decks_charted=games.decks_within(CARDS_CHARTED),
        replays=chosen_replays(results, games, detailed, _CARDS_REPLAYED // shrinking),
        seconds=games.database.seconds(),
        estimates=games.database.estimates(),
        matrix=plots.matrix(standings, _MOST_IN_MATRIX // shrinking) if results.pairs else {},
        board=board,
        columns=columns,
        commands=commands,
        deck_scores=deck_scores,
        distance=distance,
        faults=faults,
        figures=figures,
        flags=flags,
        money=money,
        movement=movement,
        plots=plots,
        verdict=verdict,
    )
