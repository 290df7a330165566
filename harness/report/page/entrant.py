"""An entrant's private page. It names no other player but the baseline."""

from bj_bench.engine.textfile import read_text

from ...core.flags import GLOBAL_STATE, IRREPRODUCIBLE, PEEKING
from ...core.results import PlayerResult, Results
from ...core.standings import Standings
from ...store.layout import output_file
from ...store.saved import date_of
from .. import faults
from ..flags import MEANINGS
from ..games import CARDS_CHARTED, StoredGames
from ..public import public_names
from .rendering import render
from .replays import entrants_replays

_HABITS = 5
_ROOM_FOR_FAULTS = 200_000  # characters
_FLAGS_TOLD = PEEKING, GLOBAL_STATE, IRREPRODUCIBLE  # copying is for the organiser to judge


class EntrantPages:
    def __init__(self, results: Results) -> None:
        self._results, self._games = results, StoredGames(results, with_replies=True)
        self._standings = Standings.of(results)
        self._public_names = public_names(results.players)

    def of(self, player: PlayerResult) -> str:
        results, games = self._results, self._games
        seated = [player.name, *self._rival(player)]
        fresh_players = results.confirmation.players if results.confirmation else []
        fresh = next((each for each in fresh_players if each.name == player.name), None)
        return render(
            "entrant.html",
            results=results,
            player=player,
            public_name=self._public_names[player.name],
            date=date_of(games.database),
            unit=results.unit,
            standings=self._standings,
            places=self._standings.plain_places(results.ranked_by),
            notes=self._notes(player, fresh),
            games=games,
            most_habits=_HABITS,
            room_for_faults=_ROOM_FOR_FAULTS,
            decks_charted=min(games.decks_within(CARDS_CHARTED), faults.last_deck_played(player)),
            replays=None if player.never_started else entrants_replays(results, games, seated),
            fresh=fresh,
            output=self._output(player),
        )

    def _notes(self, player: PlayerResult, fresh: PlayerResult | None) -> list[str]:
        is_caught = fresh is not None and PEEKING in fresh.flags and PEEKING not in player.flags
        return [
            *([f"On the fresh decks, your player {MEANINGS[PEEKING]}"] if is_caught else []),
            *(f"Your entry: {note}" for note in player.notes),
            *(f"Your player {MEANINGS[flag]}" for flag in player.flags if flag in _FLAGS_TOLD),
        ]

    def _rival(self, player: PlayerResult) -> list[str]:
        """Name the baseline to replay beside an entrant, unless the baseline is an entry too."""
        baseline = self._standings.players[self._results.baseline]
        return [baseline.name] if baseline.is_built_in and baseline is not player else []

    def _output(self, player: PlayerResult) -> str:
        file = self._results.folder / output_file(player.number)
        return read_text(file, max_mb=1) if player.output else ""
