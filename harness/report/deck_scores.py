"""Each player's score on each deck, for a run of few."""

from ..core.results import Results
from .columns import Column
from .games import StoredGames

FEW_DECKS = 10
FORFEITED = "*"


def deck_scores(results: Results, games: StoredGames) -> list[Column]:
    """As played. No columns at all for many decks, or for one, whose score is the mean."""
    decks = range(1, results.decks["count"] + 1)
    players = [player for player in results.players if not player.never_started]
    if not (players and 1 < len(decks) <= FEW_DECKS):
        return []
    rows = [(games.games(player, decks), player.forfeits(decks)) for player in players]
    return [
        Column(f"{results.metric} on deck", [player.name for player in players], is_name=True),
        *(
            Column(
                str(deck),
                [f"{own[deck].score:,}{FORFEITED * (deck in lost)}" for own, lost in rows],
            )
            for deck in decks
        ),
    ]


def deck_scores_legend(scores: list[Column]) -> list[str]:
    is_marked = any(FORFEITED in cell for column in scores[1:] for cell in column.cells)
    return [f"A score with {FORFEITED} is that of a forfeit."] * is_marked
