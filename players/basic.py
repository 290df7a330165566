"""Plays basic strategy, the casino game's standard chart. It bets the minimum and never insures.

The chart is the usual one for four to eight packs, where the croupier peeks and stands on soft 17.
A row is the hand's total, and a column is the croupier's up card.
A cell lists actions, and the first that is on offer is taken: Hit, Stand, Double or suRrender.
"""

from functools import cache

from bj_bench.engine import Action, View

# fmt: off
#        2  3  4  5  6  7  8  9  10 A
HARD = {
    8:  "H  H  H  H  H  H  H  H  H  H",  # or less
    9:  "H  DH DH DH DH H  H  H  H  H",
    10: "DH DH DH DH DH DH DH DH H  H",
    11: "DH DH DH DH DH DH DH DH DH H",
    12: "H  H  S  S  S  H  H  H  H  H",
    13: "S  S  S  S  S  H  H  H  H  H",
    14: "S  S  S  S  S  H  H  H  H  H",
    15: "S  S  S  S  S  H  H  H  RH H",
    16: "S  S  S  S  S  H  H  RH RH RH",
    17: "S  S  S  S  S  S  S  S  S  S",  # or more
}
SOFT = {
    12: "H  H  H  H  H  H  H  H  H  H",
    13: "H  H  H  DH DH H  H  H  H  H",
    14: "H  H  H  DH DH H  H  H  H  H",
    15: "H  H  DH DH DH H  H  H  H  H",
    16: "H  H  DH DH DH H  H  H  H  H",
    17: "H  DH DH DH DH H  H  H  H  H",
    18: "S  DS DS DS DS S  S  H  H  H",
    19: "S  S  S  S  S  S  S  S  S  S",  # or more
}
# A row is the value of each card in a pair. P means split, and p means split if the rules allow
# doubling after a split. A pair that is not split is played by its total.
PAIRS = {
    2:  "p  p  P  P  P  P  -  -  -  -",
    3:  "p  p  P  P  P  P  -  -  -  -",
    4:  "-  -  -  p  p  -  -  -  -  -",
    5:  "-  -  -  -  -  -  -  -  -  -",
    6:  "p  P  P  P  P  -  -  -  -  -",
    7:  "P  P  P  P  P  P  -  -  -  -",
    8:  "P  P  P  P  P  P  P  P  P  P",
    9:  "P  P  P  P  P  -  P  P  -  -",
    10: "-  -  -  -  -  -  -  -  -  -",
    11: "P  P  P  P  P  P  P  P  P  P",  # aces
}
# fmt: on
LETTERS = {"H": Action.HIT, "S": Action.STAND, "D": Action.DOUBLE, "R": Action.SURRENDER}


def decide(view: View) -> Action:
    return look_up(
        view.total, view.soft, view.up_value, view.actions, view.rules.double_after_split
    )


@cache
def look_up(
    total: int, soft: bool, up_value: int, actions: tuple[Action, ...], double_after_split: bool
) -> Action:
    """Return the chart's action for a hand. `actions` are those on offer, and an ace is 11."""
    if Action.SPLIT in actions:
        cell = PAIRS[11 if soft else total // 2].split()[up_value - 2]
        if cell == "P" or (cell == "p" and double_after_split):
            return Action.SPLIT
    rows = SOFT if soft else HARD
    cell = rows[min(max(total, min(rows)), max(rows))].split()[up_value - 2]
    return next(LETTERS[letter] for letter in cell if LETTERS[letter] in actions)
