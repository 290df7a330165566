"""Sorting decisions into habits, and putting each into words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from bj_bench.engine import VALUES, Action, ActionValues, View, action_values, make_view
from bj_bench.engine.text import listed

from ..core.questions import asks_for_insurance
from .decisions import Decision, hand_name
from .insurance import InsuranceAnswer

Costs = dict[str, list[float]]  # a habit's description, and its cost each time, which may be 0

_END_OF_DECK = 10  # with fewer cards left, they matter more than the up card does
_CLOSE_CALL = 0.01  # of a bet: a few cards either way decide it
_ENOUGH_FOR_NEVER = 3  # "never splits" needs mistakes against so many different up cards
_VERBS = {
    Action.HIT: ("hits", "hitting"),
    Action.STAND: ("stands on", "standing"),
    Action.DOUBLE: ("doubles", "doubling"),
    Action.SPLIT: ("splits", "splitting"),
    Action.SURRENDER: ("surrenders", "surrendering"),
}


def by_action(decisions: Iterable[Decision]) -> Costs:
    """Group decisions by hand and chosen action, for rules that have only hit and stand."""
    costs = defaultdict(list)
    for decision in decisions:
        view, (does, _) = decision.view, _VERBS[Action(decision.action)]
        when = f"against {'2 to 6' if view.up_value <= 6 else '7 to A'}"
        if view.cards_left < _END_OF_DECK:
            when = f"with fewer than {_END_OF_DECK} cards left"
        costs[f"{does} {hand_name(view)} {when}"].append(decision.cost)
    return costs


def by_better_action(decisions: Iterable[Decision]) -> Costs:
    """Group decisions by hand, better action and up cards, for rules with more actions."""
    insurance: list[Decision] = []
    by_hand: dict[str, list[Decision]] = defaultdict(list)
    for each in decisions:
        (insurance if asks_for_insurance(each.view) else by_hand[hand_name(each.view)]).append(each)
    costs = _insurance_habits(insurance)
    for alike in by_hand.values():
        costs |= _habits_with_one_total(alike)
    return costs


def _insurance_habits(decisions: list[Decision]) -> Costs:
    taken = [each.cost for each in decisions if each.action is InsuranceAnswer.INSURE]
    declined = [each.cost for each in decisions if each.action is InsuranceAnswer.DECLINE]
    takes = "takes insurance when too few tens are left" if declined else "takes insurance"
    return {takes: taken, "declines insurance when the count favours it": declined}


class _Mistake(NamedTuple):
    action: Action | None  # None: anything but splitting, when that was better
    better: Action
    by_the_count: bool  # from a full shoe, it would be no mistake or a close call

    def could_be(self, decision: Decision) -> bool:
        chose_so = self.action == decision.action if self.action else decision.action != self.better
        return chose_so and self.better in decision.view.actions


def _habits_with_one_total(decisions: list[Decision]) -> Iterator[tuple[str, list[float]]]:
    made = list(_mistakes(decisions))
    ever_splits = any(each.action is Action.SPLIT for each in decisions)
    for mistake in dict.fromkeys(filter(None, made)):
        chances = [
            (each.view, each.cost if kind == mistake else 0.0)
            for each, kind in zip(decisions, made, strict=True)
            if mistake.could_be(each)
        ]
        wrong = {view.up_value for view, cost in chances if cost}
        against = _spans(wrong, met={view.up_value for view, _ in chances})
        is_never = not ever_splits and len(wrong) >= _ENOUGH_FOR_NEVER
        words = _words(mistake, chances[0][0], against, is_never)
        yield words, [cost for view, cost in chances if view.up_value in wrong]


def _mistakes(decisions: list[Decision]) -> Iterator[_Mistake | None]:
    full_shoe: dict[tuple[object, ...], ActionValues] = {}
    for decision in decisions:
        view, action, better = decision.view, Action(decision.action), Action(decision.values.best)
        if action is better or not decision.cost:
            yield None
            continue
        cards = view.up_value, view.actions, *sorted(VALUES[card] for card in view.hand)
        if cards not in full_shoe:
            full_shoe[cards] = action_values(_with_discards_put_back(view))
        loss = getattr(full_shoe[cards], better) - getattr(full_shoe[cards], action)
        yield _Mistake(None if better is Action.SPLIT else action, better, loss < _CLOSE_CALL)


def _with_discards_put_back(view: View) -> View:
    discards = view.discards
    unseen = {rank: count + discards[rank] for rank, count in view.unseen.items()}
    return make_view(view.hand, view.up_card, unseen=unseen, rules=view.rules, splits=view.splits)


def _spans(wrong: set[int], met: set[int]) -> str:
    """Name up cards as in "2 to 6, 8 and 9". An up card that was never met breaks no span."""
    if wrong == met >= {2, VALUES["A"]}:
        return "any up card"
    words = []
    for is_wrong, values in groupby(sorted(met), wrong.__contains__):
        span = [*values]
        names = ["A" if value == VALUES["A"] else str(value) for value in span]
        if is_wrong:
            words += [f"{names[0]} to {names[-1]}"] if span[-1] - span[0] > 1 else names
    return listed(words)


def _words(mistake: _Mistake, view: View, against: str, is_never: bool) -> str:
    action, better, by_the_count = mistake
    pair = "aces" if view.soft else f"{view.total // 2}s"
    if action is None:
        if by_the_count:
            return f"does not split {pair} against {against} when the count favours it"
        return f"never splits {pair}" if is_never else f"does not split {pair} against {against}"
    (does, _), (_, doing) = _VERBS[action], _VERBS[better]
    habit = f"{does} {pair if action is Action.SPLIT else hand_name(view)} against {against}"
    if by_the_count:
        return f"{habit} when the count favours {doing}"
    return f"{habit}, where {doing} is better"
