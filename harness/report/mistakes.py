"""How often each player erred in a run's first decks, and what that cost."""

from dataclasses import replace

from bj_bench.engine.text import counted

from ..analysis.decisions import CLOSE_CALL_OF_A_BET, CLOSE_CALL_WITHOUT_BETS
from ..core.results import Mistakes, PlayerResult, Results
from .games import StoredGames
from .table import Column, TextTable

# A round takes a millisecond or two to value, and the page's replay then reuses the values.
_ROUNDS_EACH, _ROUNDS_IN_ALL = 200, 2000
_MORE_WITH_MODELS = 5  # their rounds took far longer to play than to value


def with_mistakes(results: Results) -> Results:
    """Measure every player on the same first decks, or the best players if there are too many."""
    players, games = results.players, StoredGames(results)
    in_a_deck = max(1, *(each.rounds / each.decks for each in players))
    more = _MORE_WITH_MODELS if any(each.model for each in players) else 1
    decks = int(more * min(_ROUNDS_EACH, _ROUNDS_IN_ALL / len(players)) / in_a_deck)
    first = range(1, min(max(decks, 1), results.decks["count"]) + 1)
    most = int(_ROUNDS_IN_ALL / in_a_deck)
    measured = [replace(each, mistakes=_measured(games, each, first)) for each in players[:most]]
    return replace(results, players=measured + players[most:])


def _measured(games: StoredGames, player: PlayerResult, decks: range) -> Mistakes | None:
    forfeits = player.forfeits(decks)
    played = games.games(player, decks, valued_to=decks[-1]).items()
    decisions = [e for deck, game in played if deck not in forfeits for e in game.decisions or ()]
    if not decisions:
        return None
    costs, finished = [e.cost for e in decisions if e.is_mistake], len(decks) - len(forfeits)
    return Mistakes(len(costs) / len(decisions), sum(costs) / finished, len(decisions), finished)


def mistakes_table(results: Results) -> TextTable:
    if not (found := _of_each(results)):
        return []
    rows = found.values()
    return [
        Column("player", [*found], is_name=True),
        Column("mistakes", [f"{each.share:.1%}" for each in rows]),
        Column("of\ndecisions", [f"{each.decisions:,}" for each in rows]),
        Column(f"their cost,\n{results.game_metric.unit}", [f"{each.cost:.3f}" for each in rows]),
    ]


def mistakes_legend(results: Results) -> list[str]:
    if not (found := _of_each(results)):
        return []
    decks = counted(max(each.decks for each in found.values()), "deck")
    least = f"{CLOSE_CALL_WITHOUT_BETS} {results.game_metric.unit}"
    if results.rules.spec.has_bets:
        least = f"{CLOSE_CALL_OF_A_BET:.0%} of the bet"
    return [
        f"Mistakes are counted in a sample of {decks}, forfeits aside, so the figures are rough. "
        f"A mistake is a decision that cost more than {least}, for the cards then unseen."
    ]


def _of_each(results: Results) -> dict[str, Mistakes]:
    return {each.name: each.mistakes for each in results.players if each.mistakes}
