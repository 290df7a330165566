"""What a player may do with a hand, and the number that stands for each action in an array."""

from enum import StrEnum


class Action(StrEnum):
    """A player's answer. The plain strings "hit" and "stand" are the same thing."""

    HIT = "hit"
    STAND = "stand"


# A move is an action's code, or the amount of a bet. Runs store these codes, so none may change.
BLANK, STAND, HIT = 0, 1, 2
CODES = {Action.STAND: STAND, Action.HIT: HIT}
ACTION_OF_CODE = {code: action for action, code in CODES.items()}
