"""Counts cards by Hi-Lo. The count sets its bet, and changes some cells of basic strategy.

A row of a chart is the hand's total, and a column is the croupier's up card. A cell lists actions:
Stand, Double, sPlit or suRrender. A number after an action is its index: the lowest true count at
which the action applies. The player takes the first action that applies and is on offer, or hits.
"""

import re
from functools import cache

from bj_bench.engine import Action, View

UNIT = 5
RAMP = (1, 1, 2, 4, 6, 8)  # units bet at a true count of 0 or less, of +1... and of +5 or more
INSURE_FROM = 3  # the lowest true count at which to insure

# fmt: off
# Each card that is seen adds its tag to the running count.
#       A  2  3  4  5  6  7  8  9  10  J   Q   K
TAGS = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1)

#        2    3    4    5    6    7    8    9    10   A
HARD = {
    8:  "-    -    -    -    -    -    -    -    -    -",  # or less
    9:  "D+1  D    D    D    D    D+3  -    -    -    -",
    10: "D    D    D    D    D    D    D    D    D+4  D+4",
    11: "D    D    D    D    D    D    D    D    D    D+1",
    12: "S+3  S+2  S+0  S-2  S-1  -    -    -    -    -",
    13: "S-1  S-2  S    S    S    -    -    -    -    -",
    14: "S    S    S    S    S    -    -    -    -    -",
    15: "S    S    S    S    S    -    -    -    RS+4 -",
    16: "S    S    S    S    S    -    -    RS+5 RS+0 R",
    17: "S    S    S    S    S    S    S    S    S    S",  # or more
}
SOFT = {
    12: "-    -    -    -    -    -    -    -    -    -",
    13: "-    -    -    D    D    -    -    -    -    -",
    14: "-    -    -    D    D    -    -    -    -    -",
    15: "-    -    D    D    D    -    -    -    -    -",
    16: "-    -    D    D    D    -    -    -    -    -",
    17: "-    D    D    D    D    -    -    -    -    -",
    18: "S    DS   DS   DS   DS   S    S    -    -    -",
    19: "S    S    S    S    S    S    S    S    S    S",  # or more
}
# A pair's cell is tried before its total's. A small p splits only if a split hand may be doubled.
PAIRS = {
    2:  "p    p    P    P    P    P    -    -    -    -",
    3:  "p    p    P    P    P    P    -    -    -    -",
    4:  "-    -    -    p    p    -    -    -    -    -",
    5:  "-    -    -    -    -    -    -    -    -    -",
    6:  "p    P    P    P    P    -    -    -    -    -",
    7:  "P    P    P    P    P    P    -    -    -    -",
    8:  "P    P    P    P    P    P    P    P    P    P",
    9:  "P    P    P    P    P    -    P    P    -    -",
    10: "-    -    -    P+5  P+4  -    -    -    -    -",
    11: "P    P    P    P    P    P    P    P    P    P",  # aces
}
# fmt: on
LETTERS = {"S": Action.STAND, "D": Action.DOUBLE, "P": Action.SPLIT, "R": Action.SURRENDER}


def true_count(view: View) -> int:
    """Divide the running count by the number of unseen packs, and round down."""
    unseen = view.unseen.values()
    # A whole pack's tags add up to zero, so the seen cards' sum is the opposite of the unseen's.
    running_count = -sum(tag * count for tag, count in zip(TAGS, unseen, strict=True))
    return 52 * running_count // max(sum(unseen), 1)


def bet(view: View) -> int:
    assert view.pot is not None
    units = RAMP[min(max(true_count(view), 0), len(RAMP) - 1)]
    return min(UNIT * units, view.rules.max_bet, UNIT * int(view.pot // UNIT))


def insure(view: View) -> bool:
    return true_count(view) >= INSURE_FROM


def decide(view: View) -> Action:
    hand = view.total, view.soft, view.up_value
    return look_up(true_count(view), *hand, view.actions, view.rules.double_after_split)


def look_up(
    count: int,
    total: int,
    soft: bool,
    up_value: int,
    actions: tuple[Action, ...],
    double_after_split: bool,
) -> Action:
    for action, index in _choices(total, soft, up_value, double_after_split):
        if action in actions and count >= index:
            return action
    return Action.HIT


@cache
def _choices(
    total: int, soft: bool, up_value: int, double_after_split: bool
) -> list[tuple[Action, float]]:
    """List a hand's actions with their indices. A split does no harm if it is not on offer."""
    totals = SOFT if soft else HARD
    rows = PAIRS[11 if soft else total // 2], totals[min(max(total, min(totals)), max(totals))]
    cells = "".join(row.split()[up_value - 2] for row in rows)
    found = re.findall(r"([SDPR])([+-]\d)?", cells.upper() if double_after_split else cells)
    return [(LETTERS[letter], float(index or "-inf")) for letter, index in found]
