"""Judging a player's bets, against the same games with the smallest bet on every round."""

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Floats
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.events import BET_DIGIT, bet_events
from bj_bench.engine.history import finished_rounds
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.rulesets.table import Table
from bj_bench.players.hi_lo import true_count

from ..core.metrics import Metric
from .changes import Habit, least_gain
from .decisions import RecordedMove

_CHANCE = 0.01  # that noise looks clear; only one change of bets is tried


class Bets:
    def __init__(self, rules: Rules, metric: Metric) -> None:
        self._rules, self._metric = rules, metric
        self._leads: list[float] = []  # of each game over flat bets, with luck taken out
        self._bets: list[tuple[int, int, int]] = []  # each one's game, amount and true count

    def add(self, table: Table, decks: Decks, rows: list[int], moves: list[RecordedMove]) -> None:
        """Look at some games of a table that has been played to the end."""
        games = {row: len(self._leads) + at for at, row in enumerate(rows)}
        self._bets += [
            (games[row], move, true_count(view)) for row, _, view, move in moves if not view.total
        ]
        flat, is_digit = table.logs.copy(), table.logs >= BET_DIGIT
        flat[is_digit] = np.resize([*bet_events(CHIP)], is_digit.sum())
        luck, flat_luck = (
            rule_set(self._rules).luck.measure(logs, decks, self._rules, self._metric.name).total
            for logs in (table.logs, flat)
        )
        for row in rows:
            rounds = finished_rounds(table.log(row))
            lead = sum(each.gain * (1 - CHIP / (each.bet or CHIP)) for each in rounds)
            self._leads.append(lead - luck[row] + flat_luck[row])

    def habits(self) -> list[Habit]:
        if not _is_clear(gains := -np.array(self._leads)):
            return []
        counts = [count for _, bet, count in self._bets if bet > CHIP]
        words = f"bets more than {CHIP}, where always betting {CHIP} is better"
        gain, wrong = float(gains.mean()), sum(count <= 0 for count in counts)
        return [Habit(words, gain, wrong, len(counts), "bet", "minimum", [], False, [], None, gain)]

    def remarks(self) -> list[str]:
        if not self._bets or self._rules.max_bet == CHIP:
            return []
        games, bets, counts = np.array(self._bets).T
        if bets.max() == CHIP:
            return [f"It always bets {CHIP}."]
        together = np.bincount(games, (bets - bets.mean()) * (counts - counts.mean())).astype(float)
        trend = "rise" if _is_clear(together) else "fall" if _is_clear(-together) else ""
        leads = np.array(self._leads)
        worth = f"They are not shown to gain or lose against always betting {CHIP}."
        if _is_clear(leads) or _is_clear(-leads):
            amount = f"{'gain' if leads.mean() > 0 else 'lose'} about {abs(leads.mean()):.3f}"
            worth = f"They {amount} {self._metric.unit} against always betting {CHIP}."
        follow = trend or "are not shown to rise"
        return [f"Its bets {follow} as the cards turn in its favour, by the Hi-Lo count. {worth}"]


def _is_clear(by_deck: Floats) -> bool:
    return least_gain(np.arange(len(by_deck)), by_deck, np.ones(len(by_deck)), _CHANCE) > 0
