"""Playing a recorded game again, with what hitting and standing were worth at each decision."""

from dataclasses import dataclass
from functools import cache

from bj_bench.engine import Action, ActionValues, Round, Rules, View, action_values
from bj_bench.engine.actions import ACTION_OF_CODE
from bj_bench.engine.arrays import Floats
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.events import finished_rounds
from bj_bench.engine.game import open_table, replay_moves
from bj_bench.engine.rulesets.moves import MoveRecord
from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.turn import BatchInfo
from bj_bench.engine.view import views
from bj_bench.players.custom.later import later_wins

from ..core.metrics import MARGIN, WINS, Metric


@dataclass(frozen=True)
class Decision:
    view: View
    action: Action
    values: ActionValues  # with the best play: money from this hand, or else the score to the end

    @property
    def round(self) -> int:
        return len(self.view.history) + 1

    @property
    def cost(self) -> float:
        """How much less it is worth than the best action."""
        chosen: float = getattr(self.values, self.action)
        return max(self.values) - chosen


def review(
    decks: Decks, record: MoveRecord, row: int, rules: Rules, metric: Metric
) -> tuple[tuple[Round, ...], list[Decision]]:
    """One game of a batch. Past a fault, the moves are not the player's."""
    deck, decisions = decks.part(row, row + 1), []
    table, batch = open_table(deck, rules), BatchInfo(rules, deck.contents(), key=b"")
    for waiting, (move,) in replay_moves(table, record[row : row + 1]):
        (view,) = views(batch, table.turn(waiting))
        if view.hand:
            decisions.append(Decision(view, ACTION_OF_CODE[move], _values(view, metric)))
    return finished_rounds(table.log(0)), decisions


def _values(view: View, metric: Metric) -> ActionValues:
    if view.bet:
        return ActionValues(*(view.bet * value for value in action_values(view)))
    if metric == WINS:
        return action_values(view, later_wins(view.rules))
    # A round's margin is twice its chance of being won, less one. A void round counts as lost.
    halves = action_values(view, _later_margin(view.rules) / 2)
    return ActionValues(*(2 * half - 1 for half in halves))


@cache
def _later_margin(rules: Rules) -> Floats:
    return rule_set(rules).luck.values(rules, MARGIN.name).between_rounds().astype(float)
