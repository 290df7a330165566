"""The exact value of each action, and of a round, under whichever rules apply."""

from collections.abc import Mapping
from itertools import combinations_with_replacement, product

from numpy.typing import ArrayLike

from .cards import VALUES, count_ranks
from .errors import InputError
from .odds.draws import CARD_VALUES, NO_CARDS, by_value
from .odds.finals import Croupier
from .odds.gains import Position
from .odds.money import dealt_gain
from .odds.values import ActionValues
from .rules import CARDS_IN_A_DEAL, Rules, check_rules
from .rulesets.registry import rule_set
from .view import View

_BETTING = Rules(preset="betting")


def action_values(view: View, later: ArrayLike | None = None) -> ActionValues:
    """Compute exactly what each action is worth in a view's position, with best play after.

    Under the workshop rules, a value is the chance of winning this round, plus any `later` wins.
    Where there are bets, it is the expected gain for each unit of opening bet.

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
    if later is not None and view.rules.betting:
        raise InputError("`later` is for the workshop rules")
    return rule_set(view.rules).odds(view, later)


def insurance_value(view: View) -> float:
    """Return the gain of taking insurance, for each unit of opening bet. Declining gains 0."""
    unseen = by_value([*view.unseen.values()])
    natural = float(Croupier.showing(VALUES["A"]).chance_of_natural(unseen))
    return natural - (1 - natural) / 2


def expected_return(unseen: Mapping[str, int], *, rules: Rules = _BETTING) -> float:
    """Compute the expected gain per unit bet on a round dealt from `unseen`, with best play.

    Insurance is never taken.

    >>> expected_return({"K": 4})
    0.0
    """
    check_rules(rules)
    pool = by_value(count_ranks(unseen))
    if pool.sum() < CARDS_IN_A_DEAL:
        raise InputError(f"a hand needs {CARDS_IN_A_DEAL} unseen cards or more")
    rules = rules if rules.betting else Rules(preset="betting", soft_17=rules.soft_17)
    total, kinds = 0.0, range(len(CARD_VALUES))
    for (first, second), up in product(combinations_with_replacement(kinds, 2), kinds):
        left, chance = pool.copy(), 1.0 if first == second else 2.0
        for kind in (first, second, up):
            chance *= max(left[kind], 0) / left.sum()
            left[kind] -= 1
        if chance:
            position = Position(Croupier.showing(CARD_VALUES[up]), left, NO_CARDS, rules)
            total += chance * dealt_gain(first, second, position)
    return float(total)
