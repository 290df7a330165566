"""The exact value of each action, under whichever rules a view has."""

from numpy.typing import ArrayLike

from .errors import InputError
from .odds.values import ActionValues
from .rulesets.registry import rule_set
from .view import View


def action_values(view: View, later: ArrayLike | None = None) -> ActionValues:
    """The chance of winning this round by hitting, and by standing, plus any later wins.

    Under the betting rules, it is the gain for each unit bet.

    Args:
        later: An estimate of the wins to come after this round. Row n has ten columns, for aces,
            twos and so on up to ten-valued cards: the wins that each such card is worth when n
            cards remain. The last row serves for any larger n too.

    >>> from bj_bench.engine import make_view
    >>> action_values(make_view(["K", "6"], "K", unseen={"4": 1, "7": 1}))
    ActionValues(hit=0.5, stand=0.0)
    """
    if not view.hand:
        raise InputError("there is no hand to value before the deal; see `expected_return`")
    return rule_set(view.rules).odds(view, later)
