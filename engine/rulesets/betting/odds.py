"""What a hand returns under the betting rules, for each unit bet, by an exact search."""

from collections.abc import Mapping
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Counts, Floats
from ...cards import BLACKJACK, Hand, add_card, count_ranks
from ...errors import InputError
from ...odds.croupier import Endings
from ...odds.draws import BUST, CARD_VALUES, PIPS, by_value, player_draws
from ...odds.values import ActionValues
from ...rules import CARDS_IN_A_DEAL, Rules
from ...view import View

_NOTHING = np.zeros(len(CARD_VALUES), np.intp)
_BETTING = Rules(preset="betting")


def expected_return(unseen: Mapping[str, int], *, rules: Rules = _BETTING) -> float:
    """The gain for each unit bet on a hand dealt from these cards alone, with the best play.

    >>> expected_return({"K": 4})
    0.0
    """
    pool = by_value(count_ranks(unseen))
    if pool.sum() < CARDS_IN_A_DEAL:
        raise InputError(f"a hand needs {CARDS_IN_A_DEAL} unseen cards or more")
    total, kinds = 0.0, range(len(CARD_VALUES))
    for first, second in combinations_with_replacement(kinds, 2):
        hand = add_card(*add_card(0, False, CARD_VALUES[first]), CARD_VALUES[second])
        for up in kinds:
            left, chance = pool.copy(), 1.0 if first == second else 2.0
            for kind in (first, second, up):
                chance *= max(left[kind], 0) / left.sum()
                left[kind] -= 1
            if chance:
                total += chance * _dealt_value(hand, CARD_VALUES[up], left, rules)
    return float(total)


def gains_per_bet(view: View, later: ArrayLike | None) -> ActionValues:
    if later is not None:
        raise InputError("`later` is for the workshop rules")
    unseen, discards = (by_value(list(each.values())) for each in (view.unseen, view.discards))
    hand = view.total, view.soft
    return ActionValues(*hit_and_stand(hand, view.up_value, unseen, discards, view.rules))


def _dealt_value(hand: Hand, up_value: int, unseen: Counts, rules: Rules) -> float:
    if hand[0] < BLACKJACK:
        return max(hit_and_stand(hand, up_value, unseen, _NOTHING, rules))
    tying = unseen[np.add(CARD_VALUES, up_value) == BLACKJACK].sum()
    return float(1 - tying / unseen.sum())


def hit_and_stand(
    hand: Hand, up_value: int, unseen: Counts, discards: Counts, rules: Rules
) -> tuple[float, float]:
    """For a hand that is no natural. The `discards` are drawn from if the unseen cards run out."""
    draws = player_draws(*hand, below=BUST)
    hands = draws.within(unseen)
    pools, totals = unseen - draws.cards.take(hands, axis=0), draws.totals[hands]
    sizes = pools.sum(axis=1)
    standing = _standing(totals, add_card(0, False, up_value), pools, discards, rules, dealt=True)

    chances = pools / np.maximum(sizes, 1)[:, np.newaxis]
    busting = -(chances * (draws.next_rows.take(hands, axis=0) < 0)).sum(axis=1)
    busting[(totals == BLACKJACK) | (sizes == 0)] = -np.inf
    if sizes[-1] == 0 and discards.any():  # the player can take every unseen card
        last = draws.hands[hands[-1]]
        busting[-1], standing[-1] = hit_and_stand(last, up_value, discards, _NOTHING, rules)
    return draws.work_back(hands, chances, busting, standing)


def _standing(
    totals: Counts, croupier: Hand, pools: Counts, discards: Counts, rules: Rules, *, dealt: bool
) -> Floats:
    """For each total and pool. `dealt`: the croupier has just the one card."""
    endings = Endings(croupier, pools, rules)
    finals = np.where(endings.totals == BUST, 0, endings.totals)
    finals[dealt & (endings.sizes == 1) & (finals == BLACKJACK)] = BUST  # a natural beats any total
    values: Floats = (endings.chances * np.sign(totals - finals[:, np.newaxis])).sum(axis=0)

    reached, chances = endings.running_out()
    for row in np.flatnonzero(chances > 1e-12).tolist():
        value = np.sign(totals[row] - reached[row])
        if discards.any():
            soft = bool(reached[row] > endings.pips + pools[row] @ PIPS)
            still_dealt = dealt and not pools[row].any()
            later = totals[[row]], (int(reached[row]), soft), discards[np.newaxis], _NOTHING, rules
            (value,) = _standing(*later, dealt=still_dealt)
        values[row] += chances[row] * value
    return values
