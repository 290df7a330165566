"""The most that a game can lose or win under the casino rules."""

import numpy as np

from ...arrays import Counts
from ...rules import CARDS_IN_A_DEAL, Rules
from ..interface import ScoreBounds


def score_bounds(deck_sizes: Counts, rules: Rules, metric: str) -> ScoreBounds:
    """Bound a score by the largest bet in every round, with the most at stake per card.

    The most is at stake with insurance and every hand doubled, against two croupier's cards.
    """
    doubled = rules.split_hands if rules.double_after_split else 1
    halves, cards = 4 * doubled + 1, 3 * doubled + 2
    in_one_round = max(halves, 2 * rules.split_hands + 1)  # stakes are in halves of a bet
    if rules.reshuffle:
        in_all = deck_sizes // CARDS_IN_A_DEAL * in_one_round
    else:  # the last round begins before the cut card
        cut = np.vectorize(rules.cards_to_the_cut, [np.intp])(deck_sizes)
        before_it = np.minimum(cut - 1, deck_sizes - CARDS_IN_A_DEAL)
        in_all = (before_it >= 0) * (before_it * halves // cards + in_one_round)
    if rules.rounds:
        in_all = np.minimum(in_all, rules.rounds * in_one_round)
    most = -(-in_all // 2) * rules.max_bet
    return ScoreBounds(-np.minimum(most, rules.pot), most)
