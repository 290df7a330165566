"""Statistics. The deck is the unit of sampling, never the round: rounds in a deck share cards."""

ALPHA = 0.05
TIE_MARGIN = 0.01  # by default, players known to be closer than this have tied
MOST_PLAYERS_PAIRED = 250  # with more, each is compared with the baseline alone


def smallest_p(decks: int, comparisons: int) -> float:
    """Return the smallest corrected p-value: that of a player who did better on every deck."""
    return min(1.0, comparisons * 0.5 ** (decks - 1))
