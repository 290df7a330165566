"""How far a player is from perfect play, where that is known exactly."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bj_bench.engine import Rules

from ..core.metrics import WINS
from ..core.results import PlayerResult, Results


class ExactScores(NamedTuple):
    """The wins to expect from one shuffled pack."""

    cautious: float
    perfect: float

    def on_the_scale(self, score: float) -> float:
        return (score - self.cautious) / (self.perfect - self.cautious)


_EXACT = {Rules(): ExactScores(cautious=4.27583, perfect=4.53071)}


@dataclass(frozen=True)
class Distance:
    shortfall: float  # perfect play's mean less the player's; luck can make it negative
    low: float  # of its 95% interval
    high: float
    scale: float  # 0 for `cautious`, and 1 for perfect play
    scale_low: float
    scale_high: float
    is_exact: bool = False  # and not an estimate; the intervals then have no width


def exact_scores(results: Results) -> ExactScores | None:
    """Return the exact scores, if the run is the solved game: shuffled packs, and no deck files."""
    if results.metric != WINS.name or results.decks.get("packs") != 1:
        return None
    return _EXACT.get(replace(results.rules, top="first"))  # a shuffle has no better end


def distance(results: Results, player: PlayerResult) -> Distance | None:
    """Measure a ranked player's distance by the score that is ranked, forfeits and all.

    The built-in `cautious` needs no estimate, however the run's decks fell for it.
    """
    if (exact := exact_scores(results)) is None or player.status != "ranked":
        return None
    score, low, high = getattr(player, results.ranked_by), player.low, player.high
    if is_exact := player.source == "cautious" and player.is_built_in:
        score = low = high = exact.cautious
    return Distance(
        shortfall=exact.perfect - score,
        low=exact.perfect - high,
        high=exact.perfect - low,
        scale=exact.on_the_scale(score),
        scale_low=exact.on_the_scale(low),
        scale_high=exact.on_the_scale(high),
        is_exact=is_exact,
    )
