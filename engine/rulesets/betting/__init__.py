"""The betting rules: a pot, a bet before each hand, and a croupier who always plays on."""

import numpy as np

from ...arrays import Counts
from ...rules import CARDS_IN_A_DEAL, Rules
from ..interface import RuleSet, ScoreBounds
from ..moves import WordCodec
from .luck import BettingLuck
from .odds import gains_per_bet
from .single import BettingGame
from .table import BettingTable


def _score_bounds(deck_sizes: Counts, rules: Rules, metric: str) -> ScoreBounds:
    """At worst every hand loses the largest bet, up to the pot. At best every hand wins it."""
    most = deck_sizes // CARDS_IN_A_DEAL * rules.max_bet
    return ScoreBounds(-np.minimum(most, rules.pot), most)


BETTING = RuleSet(
    table=BettingTable,
    single_game=BettingGame,
    score_bounds=_score_bounds,
    moves=WordCodec(),
    odds=gains_per_bet,
    luck=BettingLuck(),
)
