"""The figures that card counters use, for one player. A unit is the smallest bet."""

import math
from dataclasses import dataclass
from typing import Self

DEFAULT_BANKROLL = 10_000  # in money, as SCORE assumes


@dataclass(frozen=True)
class Figure:
    """An estimate, and its 95% interval. An end is None where the decks do not bound it."""

    value: float
    low: float | None
    high: float | None

    @classmethod
    def between(cls, value: float, *ends: float) -> Self:
        """The two ends may come in either order, and be infinite."""
        low, high = (end if math.isfinite(end) else None for end in sorted(ends))
        return cls(value, low, high)


@dataclass(frozen=True, kw_only=True)
class MoneyFigures:
    edge: Figure  # the return for each unit of opening bet
    units_per_100_rounds: Figure
    deviation: float  # of a round as played, in units
    n0: Figure | None  # in rounds; `n0` and `score` are None unless the edge is above zero
    score: Figure | None
    risk_of_ruin: Figure | None  # None, like `n0` and `score`, if every round gained the same
    bankroll: int  # in money, for the risk of ruin
