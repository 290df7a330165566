"""Playing a recorded game again, with what hitting and standing were worth at each decision."""

from dataclasses import dataclass
from functools import cache

from bj_bench.engine import Action, ActionValues, Round, Rules, View, action_values
from bj_bench.engine.decks import Decks
from bj_bench.engine.draws import Floats
from bj_bench.engine.events import finished_rounds
from bj_bench.engine.game import open_table
from bj_bench.engine.turn import HIT, Sitting
from bj_bench.engine.view import views
from bj_bench.harness.luck.values import value_table
from bj_bench.harness.metrics import MARGIN, WINS, Metric
from bj_bench.harness.moves import Record, play_again
from bj_bench.players.custom.later import later_wins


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
        """How much less it is worth than the other action, if it is."""
        hit, stand = self.values
        return max(hit, stand) - (hit if self.action is Action.HIT else stand)


def review(
    decks: Decks, record: Record, row: int, rules: Rules, metric: Metric
) -> tuple[tuple[Round, ...], list[Decision]]:
    """One game of a batch. Past a fault, the moves are not the player's."""
    deck, decisions = decks.part(row, row + 1), []
    table, sitting = open_table(deck, rules), Sitting(rules, deck.contents(), key=b"")
    for waiting, (move,) in play_again(table, record[row : row + 1]):
        (view,) = views(sitting, table.turn(waiting))
        if view.hand:
            action = Action.HIT if move == HIT else Action.STAND
            decisions.append(Decision(view, action, _values(view, metric)))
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
    return value_table(rules, MARGIN).between_rounds().astype(float)
