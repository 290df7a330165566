"""The workshop rules: one deck played to its end, for as many rounds as can be won."""

from ...arrays import Counts
from ...rules import CARDS_IN_A_DEAL, Rules
from ..interface import RuleSet, ScoreBounds
from ..moves import BitCodec
from .luck import WorkshopLuck
from .odds import chances_of_winning
from .single import WorkshopGame
from .table import WorkshopTable


def _score_bounds(deck_sizes: Counts, rules: Rules, metric: str) -> ScoreBounds:
    most_rounds = deck_sizes // CARDS_IN_A_DEAL
    return ScoreBounds(-most_rounds if metric == "margin" else 0 * most_rounds, most_rounds)


WORKSHOP = RuleSet(
    table=WorkshopTable,
    single_game=WorkshopGame,
    score_bounds=_score_bounds,
    moves=BitCodec(),
    odds=chances_of_winning,
    luck=WorkshopLuck(),
)
