"""Sizing bets by the unseen cards."""

from bj_bench.engine import RANKS, View

CHIP = 5

# With the best play, a hand from a full pack returns this much for each unit bet.
FULL_PACK = -0.0425298
# How that changes when one card is taken out of the pack. Both come from `expected_return`.
REMOVAL = {
    "A": -0.00168,
    "2": 0.00202,
    "3": 0.00263,
    "4": 0.00347,
    "5": 0.00467,
    "6": 0.00274,
    "7": 0.00169,
    "8": -0.00019,
    "9": -0.0018,
} | dict.fromkeys(RANKS[9:], -0.00275)


def edge(view: View) -> float:
    """Estimate the next hand's return for each unit bet, as linear in the unseen cards' shares."""
    unseen, average = view.unseen, sum(REMOVAL.values()) / len(REMOVAL)
    left = sum(count * (REMOVAL[rank] - average) for rank, count in unseen.items())
    return FULL_PACK - 51 * left / sum(unseen.values())


def bet(view: View) -> int:
    """Bet the maximum when the cards favour the player, which wins the most money on average."""
    assert view.pot is not None
    return min(view.rules.max_bet, int(view.pot) // CHIP * CHIP) if edge(view) > 0 else CHIP
