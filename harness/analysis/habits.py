"""Advice for one player, from a sample of its games."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

from bj_bench.engine import Action, Rules, View, make_view
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.game import open_table
from bj_bench.engine.rulesets.moves import MoveRecord

from ..core.metrics import Metric
from .bets import Bets
from .changes import Habit, clear_changes
from .decisions import Decision, recorded_moves, valued, values_of
from .insurance import InsuranceAnswer

USUAL_PACKS = 200  # valuing a decision takes about a millisecond
MORE_FOR_BETS = 6  # bets need no search, so they are judged on this many times the cards
_SWAPPED = (
    "It stands on low totals and hits on high ones, so 0 and 1 may be swapped: "
    "here 0 means stand, and 1 means hit."
)


class Habits:
    def __init__(self, rules: Rules, metric: Metric, packs: int = USUAL_PACKS) -> None:
        """The decisions in the first `packs` packs of cards are valued."""
        self._rules, self._metric, self._most_cards = rules, metric, packs * PACK_SIZE
        self._games: list[list[Decision]] = []
        self._bets = Bets(rules, metric)
        self._cards = 0

    def add(
        self, decks: Decks, record: MoveRecord | None, is_forfeited: Callable[[int], bool]
    ) -> None:
        """Look at a batch's finished games, until enough have been seen."""
        width, has_bets = self._rules.cards_used(decks.cards.shape[1]), self._rules.spec.has_bets
        to_value, to_read = (
            math.ceil(max(times * self._most_cards - self._cards, 0) / width)
            for times in (1, MORE_FOR_BETS if has_bets else 1)
        )
        rows = list(islice((row for row in range(len(decks)) if not is_forfeited(row)), to_read))
        if record is None or not rows:
            return
        decks, record = decks.part(0, rows[-1] + 1), record[: rows[-1] + 1]
        moves = list(recorded_moves(table := open_table(decks, self._rules), decks, record, rows))
        games: dict[int, list[Decision]] = {row: [] for row in rows[:to_value]}
        for row, decision in valued((each for each in moves if each.row in games), self._metric):
            games[row].append(decision)
        self._games += games.values()
        self._cards += len(rows) * width
        if has_bets:
            self._bets.add(table, decks, rows, moves)

    def total_cost(self) -> float | None:
        """Return what all its decisions cost for each deck, or None if no game was finished."""
        return sum(e.cost for e in self._decisions()) / len(self._games) if self._games else None

    def cost_of_not_watching(self) -> float | None:
        """Return the part of `total_cost` that the best play for a fresh deck would not save."""
        alike = defaultdict(list)
        for each in self._decisions():
            view = each.view
            alike[view.total, view.soft, view.up_value, view.actions].append(each)
        cost = 0.0
        for decisions in alike.values():
            if own := sum(each.cost for each in decisions):
                fixed = self._best_from_a_fresh_deck(decisions[0].view)
                cost += min(own, sum(each.cost_of(fixed) for each in decisions))
        return cost / len(self._games) if self._games else None

    def costliest(self) -> list[Habit]:
        """List the changes that clearly gain, with the largest gain first."""
        if not self._games:
            return []
        habits = [*clear_changes(self._games), *self._bets.habits()]
        return sorted(habits, key=lambda habit: -habit.gain)

    def remarks(self) -> list[str]:
        """Say whether its numbers for hit and stand look swapped, and what its bets achieve."""
        hard = [each for each in self._decisions() if each.view.actions and not each.view.soft]
        stands = [each.action is Action.STAND for each in hard if each.view.total <= 11]
        hits = [each.action is Action.HIT for each in hard if each.view.total >= 19]
        is_swapped = all(len(each) >= 5 and sum(each) > 0.9 * len(each) for each in (stands, hits))
        return [_SWAPPED] * is_swapped + self._bets.remarks()

    def _decisions(self) -> Iterator[Decision]:
        return (decision for game in self._games for decision in game)

    def _best_from_a_fresh_deck(self, view: View) -> str:
        if not view.actions:
            return InsuranceAnswer.DECLINE
        discards = view.discards
        unseen = {rank: count + discards[rank] for rank, count in view.unseen.items()}
        fresh = make_view(
            view.hand, view.up_card, unseen=unseen, rules=view.rules, splits=view.splits
        )
        values = values_of(fresh, self._metric)
        return max(view.actions, key=lambda action: getattr(values, action))
