"""What a rule set must provide. Its name, settings and actions are in its `RuleSpec`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from numpy.typing import ArrayLike

from ..arrays import Counts
from ..decks.array import Decks
from ..luck.model import LuckModel
from ..odds.values import ActionValues
from ..rules import Rules
from ..view import View
from .moves import MoveCodec
from .single import SingleGame
from .table import Table


class ScoreBounds(NamedTuple):
    worst: Counts  # also the score of a forfeited deck
    best: Counts


@dataclass(frozen=True)
class RuleSet:
    table: Callable[[Decks, Rules], Table]
    single_game: type[SingleGame]
    score_bounds: Callable[[Counts, Rules, str], ScoreBounds]  # from decks' sizes, for a metric
    moves: MoveCodec
    odds: Callable[[View, ArrayLike | None], ActionValues]  # see `action_values`
    luck: LuckModel
