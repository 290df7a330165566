"""Playing a recorded game again, with what each action was worth at each decision."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple, Self

import numpy as np

from bj_bench.engine import Action, ActionValues, Round, Rules, View, action_values
from bj_bench.engine.actions import ACTION_OF_CODE, BLANK
from bj_bench.engine.arrays import Floats
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.game import open_table, replay_moves
from bj_bench.engine.history import finished_rounds
from bj_bench.engine.luck.staged import StagedLuck
from bj_bench.engine.rules import MOST_HANDS
from bj_bench.engine.rulesets.hands import Games
from bj_bench.engine.rulesets.moves import MoveRecord
from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.rulesets.table import Moves, Table
from bj_bench.engine.turn import BatchInfo
from bj_bench.engine.values import insurance_value
from bj_bench.engine.view import views
from bj_bench.players.custom.later import later_wins

from ..core.metrics import MARGIN, WINS, Metric
from .insurance import ANSWER_OF_CODE, InsuranceAnswer, InsuranceValues

# A decision that costs less is no mistake. Wins get more room, as later rounds are only estimated.
CLOSE_CALL_OF_A_BET, CLOSE_CALL_WITHOUT_BETS = 0.01, 0.03
_MOST_BETS_IN_A_ROUND = 2 * MOST_HANDS + 1  # so a larger pot changes no value


@dataclass(frozen=True)
class Decision:
    view: View
    action: Action | InsuranceAnswer
    # With the best play, each action is worth this hand's money, or without bets the deck's score.
    values: ActionValues | InsuranceValues

    @property
    def round(self) -> int:
        return len(self.view.history) + 1

    @property
    def cost(self) -> float:
        """How much less the chosen action is worth than the best action."""
        return self.cost_of(self.action)

    @property
    def is_mistake(self) -> bool:
        bet = self.view.bet
        return self.cost > (CLOSE_CALL_OF_A_BET * bet if bet else CLOSE_CALL_WITHOUT_BETS)

    def cost_of(self, action: str) -> float:
        value: float = getattr(self.values, action)
        return max(self.values) - value


def hand_name(view: View) -> str:
    """Name a hand by its total, such as "soft 17"."""
    return f"{'soft' if view.soft else 'hard'} {view.total}"


class RecordedMove(NamedTuple):
    row: int  # the game's row in its batch
    turn: int  # the number of earlier moves in the game
    view: View
    move: int


def recorded_moves(
    table: Table, decks: Decks, record: MoveRecord, rows: Sequence[int]
) -> Iterator[RecordedMove]:
    """Replay a table's games, and yield the moves of `rows`. Moves after a fault mean nothing.

    If a game's record stops short, the question that it left open comes last, with a blank move.
    """
    batch, wanted = BatchInfo(table.rules, decks.contents(), key=b""), np.zeros(len(decks), bool)
    wanted[rows] = True
    turns = [0] * len(decks)

    def seen(games: Games, moves: Moves) -> Iterator[RecordedMove]:
        games, moves = games[wanted[games]], moves[wanted[games]]
        asked = views(batch, table.turn(games)) if games.size else ()
        for row, view, move in zip(games.tolist(), asked, moves.tolist(), strict=True):
            yield RecordedMove(row, turns[row], view, move)
            turns[row] += 1

    for waiting, moves in replay_moves(table, record):
        yield from seen(waiting, moves)
    unfinished = np.flatnonzero(~table.over)
    yield from seen(unfinished, np.full(len(unfinished), BLANK))


def moves_at_faults(
    decks: Decks, record: MoveRecord, rules: Rules, rounds: Mapping[int, int]
) -> dict[int, RecordedMove]:
    """Find the question that each game left unanswered. `rounds` maps a row to its fault's round.

    That is the round's last question, as a missing move is stored as a blank or as standing.
    """
    moves = recorded_moves(open_table(decks, rules), decks, record, list(rounds))
    return {each.row: each for each in moves if len(each.view.history) + 1 == rounds[each.row]}


def valued(moves: Iterable[RecordedMove], metric: Metric) -> Iterator[tuple[int, Decision]]:
    """Yield each move but bets and blanks as a decision with its values, after its game's row."""
    for row, _, view, move in moves:
        if move == BLANK or not view.hand:
            continue
        if view.actions:
            yield row, Decision(view, ACTION_OF_CODE[move], values_of(view, metric))
        else:
            values = InsuranceValues((view.bet or 0) * insurance_value(view))
            yield row, Decision(view, ANSWER_OF_CODE[move], values)


def review(
    decks: Decks, record: MoveRecord, row: int, rules: Rules, metric: Metric
) -> tuple[tuple[Round, ...], list[Decision]]:
    """Return one game's rounds and decisions. Moves after a fault are not the player's."""
    table = open_table(deck := decks.part(row, row + 1), rules)
    moves = recorded_moves(table, deck, record[row : row + 1], [0])
    decisions = [decision for _, decision in valued(moves, metric)]
    return finished_rounds(table.log(0)), decisions


def values_of(view: View, metric: Metric) -> ActionValues:
    return _values(_Position.of(view), metric)


@dataclass(frozen=True)
class _Position:
    """Views in which the actions have the same values are equal positions, and are valued once."""

    key: tuple[object, ...]
    view: View = field(compare=False)

    @classmethod
    def of(cls, view: View) -> Self:
        cards = view.hand, view.up_card, *view.unseen.values(), *view.discards.values()
        if (view.pot or 0) < _MOST_BETS_IN_A_ROUND * (view.bet or 0):
            return cls((view,), view)  # with a small pot, the money at stake changes the values
        return cls((view.rules, view.bet, view.actions, view.splits, *cards), view)


@lru_cache(maxsize=4096)
def _values(position: _Position, metric: Metric) -> ActionValues:
    view = position.view
    if view.bet:
        return action_values(view).times(view.bet)
    if metric == WINS:
        return action_values(view, later_wins(view.rules))
    # A round's margin is twice its chance of being won, less one. A void round counts as lost.
    halves = action_values(view, _later_margin(view.rules) / 2)
    return ActionValues(*(2 * half - 1 for half in halves))


@cache
def _later_margin(rules: Rules) -> Floats:
    model = rule_set(rules).luck
    assert isinstance(model, StagedLuck)
    return model.values(rules, MARGIN.name).between_rounds().astype(float)
