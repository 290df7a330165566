"""What a game is scored on, and how luck enters the ranking."""

from dataclasses import dataclass
from typing import Literal

from bj_bench.engine import Rules
from bj_bench.engine.cards import PACK_SIZE

from ..stats import TIE_MARGIN

LuckMode = Literal["remove", "show", "ignore"]
# Adjusted scores are whole numbers of thousandths, so that sums are exact in any order.
ADJUSTED_SCALE = 1000


@dataclass(frozen=True)
class Metric:
    name: str
    tie_margin: float = TIE_MARGIN  # by default, for a game of the usual length
    is_money: bool = False  # money is skewed, so it needs a stricter test
    is_per_deck: bool = True  # otherwise it is a figure for a round, worked out from the money

    @property
    def unit(self) -> str:
        return f"{self.name} per deck" if self.is_per_deck else self.name

    @property
    def of_a_game(self) -> "Metric":
        """The metric in which one game is scored, and its decisions are valued."""
        return self if self.is_per_deck else MONEY


WINS, MARGIN = Metric("wins"), Metric("margin")
MONEY = Metric("money", tie_margin=0.25, is_money=True)
DESIRABILITY = Metric("desirability", tie_margin=0.1, is_money=True, is_per_deck=False)
METRICS = {metric.name: metric for metric in (WINS, MARGIN, MONEY, DESIRABILITY)}


def default_metric(rules: Rules) -> Metric:
    return METRICS[rules.spec.metrics[0]]


def default_tie_margin(rules: Rules, metric: str, packs: int | None) -> float:
    """Shrink the metric's margin for a game that is shorter than its rule set's default game.

    For a run's results, pass their `rules`, `metric` and `decks.get("packs")`.
    """
    if not METRICS[metric].is_per_deck:
        return METRICS[metric].tie_margin
    usual = Rules(preset=rules.preset).most_rounds(rules.spec.packs * PACK_SIZE)
    rounds = rules.most_rounds((packs or rules.spec.packs) * PACK_SIZE)
    return float(f"{METRICS[metric].tie_margin * min(max(rounds, 1) / usual, 1):.2g}")
