"""What a round's mean gain and its standard deviation imply, by the formulas that counters use."""

import math

_SCORE_BANKROLL, _SCORE_ROUNDS = 10_000, 100


def n0(mean: float, deviation: float) -> float:
    """Return N0: the rounds after which the expected gain is one deviation of the total."""
    return (deviation / mean) ** 2 if mean > 0 else math.inf


def score(mean: float, deviation: float) -> float:
    """Return SCORE: the gain in 100 rounds, with bets scaled to suit a bankroll of 10,000 best."""
    return _SCORE_BANKROLL * _SCORE_ROUNDS * (max(mean, 0) / deviation) ** 2


def risk_of_ruin(mean: float, deviation: float, bankroll: float) -> float:
    """Return the chance of ever losing the bankroll in a coin game of this mean and deviation."""
    lead = min(max(mean / deviation, 0), 1)
    return math.pow((1 - lead) / (1 + lead), bankroll / deviation)
