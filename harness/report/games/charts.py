"""A player's chart: what it did with each hand against each up card."""

from typing import NamedTuple

import numpy as np

from bj_bench.engine import VALUES, Action, Rules, View
from bj_bench.engine.actions import ACTION_OF_CODE, CODES, INSURE
from bj_bench.engine.cards import BLACKJACK
from bj_bench.engine.rulesets.hands import Games
from bj_bench.engine.rulesets.table import Moves, Table

from ...core.questions import asks_for_insurance

LETTERS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
}

_UP_VALUES = np.array(list(VALUES.values()))
_HARD, _SOFT, _PAIR = range(3)
_ACE = VALUES["A"]
_CARD_VALUES = range(2, _ACE + 1)
# The actions that only a two-card hand is offered, each with a bit. A chart gives their fallbacks.
_EXTRAS = {Action.DOUBLE: 1, Action.SURRENDER: 2}
_EXTRAS_OF_OFFER = np.array(
    [
        sum(bit for action, bit in _EXTRAS.items() if offer >> CODES[action] & 1)
        for offer in range(256)
    ]
)
# Moves are counted by kind of hand, total or pair's card, up value, extras on offer and action.
_SHAPE = 3, BLACKJACK, _ACE + 1, 4, max(ACTION_OF_CODE) + 1


class ChartCell(NamedTuple):
    action: Action | None  # the commonest, or None if the player never answered here
    otherwise: Action | None  # the commonest where `action`, always preferred, was not on offer
    percentage: int  # how often `action` was chosen; 100 only if always
    faulted: bool


def pair_name(value: int) -> str:
    return f"pair {'A' if value == _ACE else value}"


class MoveCounts:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._counts = np.zeros(_SHAPE, np.intp)
        self._faults: set[tuple[int, int, int]] = set()
        self.insurance_offered = self.insurance_taken = 0
        self.faulted_on_insurance = False

    def note(self, table: Table, games: Games, moves: Moves) -> None:
        """Count one turn's moves. Each of the games must have a hand in play."""
        insuring = table.waits_for_insurance(games)
        self.insurance_offered += int(insuring.sum())
        self.insurance_taken += int((moves[insuring] == INSURE).sum())
        games, actions = games[~insuring], moves[~insuring]

        soft, total = table.player.soft(games), table.player.total(games)
        offers, up = table.legal_actions(games), _UP_VALUES[table.up_card[games]]
        is_pair = offers >> CODES[Action.SPLIT] & 1
        kind = np.where(is_pair, _PAIR, soft)
        row = np.where(is_pair, np.where(soft, _ACE, total // 2), total)
        cells = np.ravel_multi_index((kind, row, up, _EXTRAS_OF_OFFER[offers], actions), _SHAPE)
        self._counts += np.bincount(cells, minlength=self._counts.size).reshape(_SHAPE)

    def note_fault(self, view: View) -> None:
        values = [VALUES[card] for card in view.hand]
        is_pair_again = view.splits and values == values[:1] * 2  # perhaps too late to split
        if asks_for_insurance(view):
            self.faulted_on_insurance = True
        elif Action.SPLIT in view.actions or is_pair_again:
            self._faults.add((_PAIR, values[0], view.up_value))
        else:
            self._faults.add((view.soft, view.total, view.up_value))

    def parts(self) -> list[list[tuple[str, list[ChartCell]]]]:
        """Return the rows of hard hands, soft hands and any pairs, with a cell for each up card."""
        hard = [self._row(f"hard {total}", _HARD, total) for total in range(4, BLACKJACK)]
        soft = [self._row(f"soft {total}", _SOFT, total) for total in range(12, BLACKJACK)]
        if Action.SPLIT not in self._rules.spec.actions or self._rules.split_hands == 1:
            return [hard, soft]
        for part in (hard, soft):  # hard 4 and soft 12 are pairs, so their rows are mostly empty
            if not any(cell.action or cell.faulted for cell in part[0][1]):
                del part[0]
        return [hard, soft, [self._row(pair_name(card), _PAIR, card) for card in _CARD_VALUES]]

    def _row(self, name: str, kind: int, row: int) -> tuple[str, list[ChartCell]]:
        return name, [self._cell((kind, row, up)) for up in _CARD_VALUES]

    def _cell(self, place: tuple[int, int, int]) -> ChartCell:
        """Give the choice where the most was on offer and its fallback, as printed charts do."""
        by_extras: list[list[int]] = self._counts[place].tolist()
        action, percentage = _commonest(by_extras)
        otherwise = None
        if action in _EXTRAS and percentage == 100:  # a phone has no room for both
            bit = _EXTRAS[action]
            otherwise, _ = _commonest([each for at, each in enumerate(by_extras) if not at & bit])
        return ChartCell(action, otherwise, percentage, place in self._faults)


def _commonest(by_extras: list[list[int]]) -> tuple[Action | None, int]:
    """Return the commonest action and its percentage, from the last counts that are not all 0."""
    if not (counts := next(filter(any, reversed(by_extras)), None)):
        return None, 0
    most, times = max(counts), sum(counts)
    percentage = 100 if most == times else min(round(100 * most / times), 99)
    return ACTION_OF_CODE[counts.index(most)], percentage
