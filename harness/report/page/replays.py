"""Choosing the games that a page can replay."""

from collections.abc import Iterable

from bj_bench.engine.rules import CHIP
from bj_bench.engine.text import printable

from ...core.results import PlayerResult, Results
from ..games import StoredGames
from ..games.replays import EncodedGame, Replays

_CARDS_VALUED, _CARDS_VALUED_EACH = 10_400, 520  # of all players' games, and of each player's
_CARDS_FOR_A_CALL = 400  # a long reply takes as much room as so many cards
_ENTRANTS_DECKS = 3  # the first decks that an entrant sees, and as many with a fault

_Games = dict[str, dict[int, EncodedGame]]  # by player and deck


def chosen_replays(
    results: Results, games: StoredGames, players: list[PlayerResult], cards: int
) -> Replays | None:
    """Choose for a run's page the first decks that fit in `cards`, and each first fault."""
    if not (players and results.transcripts):
        return None
    # Bets take about as much room on the page as the cards do.
    room = cards // len(players) // (2 if results.rules.spec.has_bets else 1)
    if not (first := range(1, min(games.decks_within(room), results.transcripts) + 1)):
        return None
    valued_to = games.decks_within(min(_CARDS_VALUED // len(players), _CARDS_VALUED_EACH))
    fittest = sorted(players, key=lambda p: (p.status != "ranked", p.name != results.baseline))
    rivals = [each.name for each in fittest[:2]]
    models = {player.name: player.model.calls for player in players if player.model}
    # A model's replies stand beside its decisions' values, so it gets as many as there is room for.
    replied_to = cards // _CARDS_FOR_A_CALL * results.decks["count"] // (sum(models.values()) + 1)
    further = dict.fromkeys([*models, rivals[0]] if models else [], max(replied_to, 1))
    encoded = {e.name: games.encoded(e, first, further.get(e.name, valued_to)) for e in players}
    fresh: _Games = {name: {} for name in encoded}
    for name in encoded:
        pair = [name, *(rival for rival in rivals if rival != name)][:2]
        _add(encoded, results, games, pair, _faulted(results, name)[:1])
        if (stage := results.confirmation) and (decks := _faulted(stage, name)[:1]):
            _add(fresh, stage, games.fresh, pair, decks)
    return _replays(results, encoded, fresh, rivals)


def entrants_replays(results: Results, games: StoredGames, names: list[str]) -> Replays:
    """Choose the first decks and first faults of the entrant, who is first in `names`."""
    encoded: _Games = {name: {} for name in names}
    fresh: _Games = {name: {} for name in names}
    first = range(1, min(_ENTRANTS_DECKS, results.decks["count"]) + 1)
    faulted = _faulted(results, names[0])[:_ENTRANTS_DECKS]
    _add(encoded, results, games, names, [*first, *faulted], valued=True)
    if (stage := results.confirmation) and (decks := _faulted(stage, names[0])[:_ENTRANTS_DECKS]):
        _add(fresh, stage, games.fresh, names, decks, valued=True)
    return _replays(results, encoded, fresh, names)


def _faulted(results: Results, name: str) -> list[int]:
    return [each.deck for p in results.players if p.name == name for each in p.fault_reports]


def _add(
    encoded: _Games,
    results: Results,
    games: StoredGames,
    names: list[str],
    decks: Iterable[int],
    *,
    valued: bool = False,
) -> None:
    for deck in decks:
        for player in results.players:
            if player.name in names and deck not in encoded[player.name]:
                only = range(deck, deck + 1)
                encoded[player.name] |= games.encoded(player, only, deck if valued else 0)


def _replays(results: Results, encoded: _Games, fresh: _Games, rivals: list[str]) -> Replays:
    return Replays(
        players=[(printable(name), games) for name, games in encoded.items()],
        fresh=[(printable(name), games) for name, games in fresh.items() if games],
        rivals=list(map(printable, rivals)),
        last_deck=results.decks["count"],
        last_fresh_deck=results.confirmation.decks["count"] if results.confirmation else 0,
        metric=results.game_metric.name,
        pot=results.rules.pot if results.rules.spec.has_bets else None,
        least_bet=CHIP,
    )
