"""What a player may do with a hand, and the number that stands for each action in an array."""

from collections.abc import Iterator, Mapping
from enum import EnumType, StrEnum
from typing import Any


class _ListsHitAndStand(EnumType):
    def __iter__(cls) -> Iterator[Any]:
        yield from (Action.HIT, Action.STAND)

    def __reversed__(cls) -> Iterator[Any]:
        yield from (Action.STAND, Action.HIT)

    def __len__(cls) -> int:
        return 2


class Action(StrEnum, metaclass=_ListsHitAndStand):
    """A move that a player can make with a hand. A plain string, such as "hit", is equal to it.

    `list(Action)` has only hit and stand, which every rule set offers, as players choose from it.
    `view.actions` has the actions on offer for a hand.
    """

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


# A move is an action's code, or the amount of a bet. Runs store these codes, so none may change.
BLANK, STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(6)
DECLINE, INSURE = 6, 7  # the answers to an offer of insurance
CODES = {
    Action.HIT: HIT,
    Action.STAND: STAND,
    Action.DOUBLE: DOUBLE,
    Action.SPLIT: SPLIT,
    Action.SURRENDER: SURRENDER,
}
ACTION_OF_CODE = {code: action for action, code in CODES.items()}


# Other ways to name each action. As keys of a dict, True and NumPy's scalars equal these numbers.
SYNONYMS: dict[Action, tuple[str | int, ...]] = {
    Action.HIT: ("h", 1),
    Action.STAND: ("s", 0),
    Action.DOUBLE: ("d", 2),
    Action.SPLIT: ("p", 3),
    Action.SURRENDER: ("r", 4),
}
INSURANCE_ANSWERS = {True: INSURE, False: DECLINE}


def code_of(answer: Any, answers: Mapping[Any, int]) -> int | None:
    """Return an answer's code, ignoring letter case and spaces, or None if it is unknown."""
    if type(answer) is str and answer in answers:  # the usual case, so it comes first
        return answers[answer]
    if getattr(answer, "shape", None) == ():  # one value in an array, as a model's `predict` gives
        answer = answer.item()
    if isinstance(answer, str):
        return answers.get(answer.strip().lower())
    return answers.get(answer) if isinstance(answer, int | float) else None
