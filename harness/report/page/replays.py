"""Which games a run's page can replay."""

from ...core.results import PlayerResult, Results
from ..games import StoredGames
from ..games.replays import Replays

_CARDS_VALUED, _CARDS_VALUED_EACH = 10_400, 520  # of all players' games, and of each one's


def chosen_replays(
    results: Results, games: StoredGames, players: list[PlayerResult], cards: int
) -> Replays | None:
    """The first decks for everyone, and each first fault for its player and the baseline."""
    if not (players and results.transcripts):
        return None
    # Bets take about as much room on the page as the cards do.
    room = cards // len(players) // (2 if results.rules.spec.has_bets else 1)
    if not (first := range(1, min(games.decks_within(room), results.transcripts) + 1)):
        return None
    valued_to = games.decks_within(min(_CARDS_VALUED // len(players), _CARDS_VALUED_EACH))
    encoded = {player.name: games.encoded(player, first, valued_to) for player in players}
    baseline = [player for player in players if player.name == results.baseline]
    for player in players:
        for deck in {fault.deck for fault in player.fault_reports[:1]} - {*first}:
            for each in (player, *baseline):
                encoded[each.name] |= games.encoded(each, range(deck, deck + 1))
    return games.as_replays(encoded)
