"""Numbers as text, rounded so that they never seem to contradict a verdict."""

import math

from .results import PlayerResult


def signed(value: float) -> str:
    """Give the sign and three decimals, or as many more as it takes not to look like zero."""
    if value == 0:
        return "0.000"
    decimals = max(3, -math.floor(math.log10(abs(value))))
    return f"{value:+.{decimals}f}"


def percent(share: float) -> str:
    return f"{signed(100 * share)}%"


def interval(low: float, high: float) -> str:
    return f"{signed(low)} to {signed(high)}"


def speed(player: PlayerResult, seconds: float) -> str:
    """Give the rounds played in a second of the player's own time, to two digits."""
    if not (player.rounds and seconds):
        return "not timed"
    return f"{float(f'{player.rounds / seconds:.2g}'):,.10g} rounds/s"


def p_value(p: float) -> str:
    """Round a p-value up, so that it reads 0.0500 or less only if it is."""
    if p < 0.0001:
        return "< 0.0001"
    return f"{math.ceil(round(p * 10_000, 9)) / 10_000:.4f}"


def p_statement(p: float) -> str:
    text = p_value(p)
    return f"p {text}" if text.startswith("<") else f"p = {text}"
