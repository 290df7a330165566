"""Each player's score on each deck, in a run of few decks."""

from ..core.results import Results
from .games import StoredGames
from .table import Column, TextTable, figures_of

FEW_DECKS = 10
FORFEITED = "*"


def deck_scores(results: Results, games: StoredGames) -> TextTable:
    """Tabulate the scores as played. There is no table for many decks, or for just one."""
    decks = range(1, results.decks["count"] + 1)
    players = [player for player in results.players if not player.never_started]
    if not (players and 1 < len(decks) <= FEW_DECKS):
        return []
    rows = [(games.games(player, decks), player.forfeits(decks)) for player in players]
    return [
        Column("player", [player.name for player in players], is_name=True),
        *(
            Column(
                f"deck\n{deck}" if deck == 1 else str(deck),
                [f"{own[deck].score:,}{FORFEITED * (deck in lost)}" for own, lost in rows],
            )
            for deck in decks
        ),
    ]


def deck_scores_legend(scores: TextTable) -> list[str]:
    is_marked = any(FORFEITED in cell for column in figures_of(scores) for cell in column.cells)
    return ["Scores are as played.", *[f"A forfeit is marked {FORFEITED}."] * is_marked]
