"""Playing a recorded game again, with what hitting and standing were worth at each decision."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat

import numpy as np

from bj_bench.engine import Action, ActionValues, Round, Rules, View, action_values, play_game
from bj_bench.engine.draws import Floats
from bj_bench.harness.luck.values import value_table
from bj_bench.harness.match import Hits
from bj_bench.harness.metrics import Metric
from bj_bench.players.custom.later import later_wins


@dataclass(frozen=True)
class Decision:
    view: View
    action: Action
    values: ActionValues  # the score to expect from here to the deck's end, with the best play

    @property
    def round(self) -> int:
        return len(self.view.history) + 1

    @property
    def cost(self) -> float:
        """How much less it is worth than the other action, if it is."""
        hit, stand = self.values
        return max(hit, stand) - (hit if self.action is Action.HIT else stand)


def play_again(
    deck: Iterable[str], hits: Hits, rules: Rules, metric: Metric
) -> tuple[tuple[Round, ...], list[Decision]]:
    """One game, from its row of `Match.hits`. Past a fault, the moves are not the player's."""
    moves, decisions = chain(np.unpackbits(hits), repeat(0)), []

    def decide(view: View) -> Action:
        action = Action.HIT if next(moves) else Action.STAND
        decisions.append(Decision(view, action, _values(view, metric)))
        return action

    return play_game(deck, decide, rules=rules), decisions


def _values(view: View, metric: Metric) -> ActionValues:
    if not metric.loss_costs:
        return action_values(view, later_wins(view.rules))
    # A round's margin is twice its chance of being won, less one. A void round counts as lost.
    halves = action_values(view, _later_margin(view.rules, metric) / 2)
    return ActionValues(*(2 * half - 1 for half in halves))


@cache
def _later_margin(rules: Rules, metric: Metric) -> Floats:
    return value_table(rules, metric).between_rounds().astype(float)
