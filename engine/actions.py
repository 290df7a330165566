"""What a player may do with a hand, and the number that stands for each action in an array."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any


class Action(StrEnum):
    """A player's answer. The plain strings "hit" and "stand" are the same thing."""

    HIT = "hit"
    STAND = "stand"


# A move is an action's code, or the amount of a bet. Runs store these codes, so none may change.
BLANK, STAND, HIT = 0, 1, 2
CODES = {Action.STAND: STAND, Action.HIT: HIT}
ACTION_OF_CODE = {code: action for action, code in CODES.items()}


# What else a player may answer. A dict takes True and NumPy's scalars for the numbers they equal.
SYNONYMS: dict[Action, tuple[str | int, ...]] = {Action.HIT: ("h", 1), Action.STAND: ("s", 0)}


def code_of(answer: Any, answers: Mapping[Any, int]) -> int | None:
    """Look an answer up, in any letter case and with spaces around it. None if it is not there."""
    if type(answer) is str and answer in answers:  # by far the commonest
        return answers[answer]
    if getattr(answer, "shape", None) == ():  # one value in an array, as a model's `predict` gives
        answer = answer.item()
    if isinstance(answer, str):
        return answers.get(answer.strip().lower())
    return answers.get(answer) if isinstance(answer, int | float) else None
