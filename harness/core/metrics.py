"""What a game is scored on, and how luck enters the ranking."""

from dataclasses import dataclass
from typing import Literal

from bj_bench.engine import Rules

from ..stats import TIE_MARGIN

LuckMode = Literal["remove", "show", "ignore"]
# Adjusted scores are whole numbers of thousandths, so that sums are exact in any order.
ADJUSTED_SCALE = 1000


@dataclass(frozen=True)
class Metric:
    name: str
    tie_margin: float = TIE_MARGIN  # by default
    is_money: bool = False  # money is skewed, so it needs a stricter test

    @property
    def unit(self) -> str:
        return f"{self.name} per deck"


WINS, MARGIN = Metric("wins"), Metric("margin")
MONEY = Metric("money", tie_margin=0.25, is_money=True)
METRICS = {metric.name: metric for metric in (WINS, MARGIN, MONEY)}


def default_metric(rules: Rules) -> Metric:
    return METRICS[rules.spec.metrics[0]]
