"""What the referee needs to know of each rule set whose transcripts it can check."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bj_bench.engine import Rules, hand_total
from bj_bench.engine.cards import BLACKJACK, is_natural
from bj_bench.engine.rulesets.betting.table import settle
from bj_bench.engine.rulesets.workshop.table import player_wins

from .dealing import BothHands
from .findings import ShownWinner


class Ruling(NamedTuple):
    # `winner` takes the hands, the rules and whether the cards ran out. It returns the winner, and
    # the problem to report if a transcript names another.
    winner: Callable[[BothHands, Rules, bool], tuple[ShownWinner, str]]
    croupier_always_draws: bool  # even after the player's 21 or bust


def _workshop_winner(hands: BothHands, rules: Rules, ran_out: bool) -> tuple[ShownWinner, str]:
    (player, _), (croupier, soft) = map(hand_total, hands)
    unfinished = ran_out and player < BLACKJACK and rules.croupier_draws(croupier, soft)
    if unfinished and rules.out_of_cards == "void":
        return "nobody", "a round has a winner though the croupier ran out of cards"
    problem = "the wrong side wins"
    if player == BLACKJACK:
        problem = "a round in which the player has 21 is not given to the player"
    elif max(player, croupier) > BLACKJACK:
        problem = f"a bust {'on the last card ' if ran_out else ''}is not noticed"
    elif player == croupier:
        problem = "a tie is not given to the croupier"
    return "player" if player_wins(np.array(player), np.array(croupier)) else "croupier", problem


def _betting_winner(hands: BothHands, rules: Rules, ran_out: bool) -> tuple[ShownWinner, str]:
    player, croupier = (np.array(hand_total(hand)[0]) for hand in hands)
    gain = settle(player, croupier, *(np.array(is_natural(hand)) for hand in hands))
    return "nobody" if gain == 0 else "player" if gain > 0 else "croupier", "the wrong side wins"


RULINGS = {
    "workshop": Ruling(_workshop_winner, croupier_always_draws=False),
    "betting": Ruling(_betting_winner, croupier_always_draws=True),
}
