"""Every stage that a round can be at between two cards, and where each next card leads."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from ..cards import BLACKJACK, NO_HAND, Hand
from ..odds.draws import CARD_VALUES
from ..rules import Rules

PLAYER, CROUPIER = OWNERS = 0, 1
START = 0  # the number of the stage before a round's first card


class Stage(NamedTuple):
    waits_for: Literal["player", "up card", "choice", "second", "croupier", "hole", "new round"]
    player: Hand = NO_HAND
    croupier: Hand = NO_HAND
    result: int = 0  # 1 once the player has won, and -1 once it has lost


class Stages:
    """The stages of a round, as arrays with an entry for each stage.

    Attributes:
        following: For each owner, stage and card value, the stage that it leads to. A card that
            the rules never give to that owner, or that no longer matters, leads nowhere new.
        final: The result if no card is left to show.
    """

    def __init__(self, after: Callable[[Stage, int, int, Rules], Stage], rules: Rules) -> None:
        """`after` gives the stage that follows another, from a card's owner and its value."""
        stages = [Stage("player")]
        numbers, following = {stages[START]: START}, []
        for stage in stages:  # the list grows as more stages are found
            for owner in OWNERS:
                begins_anew = stage.waits_for == "new round" and owner == PLAYER
                for value in CARD_VALUES:
                    reached = after(stages[START] if begins_anew else stage, owner, value, rules)
                    if reached not in numbers:
                        numbers[reached] = len(stages)
                        stages.append(reached)
                    following.append(numbers[reached])

        waits_for = np.array([stage.waits_for for stage in stages])
        self.following = np.reshape(following, (len(stages), len(OWNERS), -1)).swapaxes(0, 1).copy()
        self.dealing_to_player = waits_for == "player"
        self.choosing = waits_for == "choice"
        self.over = waits_for == "new round"
        self.final = np.array([_final(stage, rules) for stage in stages])


def after_croupiers_card(player: Hand, croupier: Hand, rules: Rules, tie: int) -> Stage:
    if rules.croupier_draws(*croupier):
        return Stage("croupier", (player[0], False), croupier)
    lead = 1 if croupier[0] > BLACKJACK else player[0] - croupier[0]
    return Stage("new round", result=(lead > 0) - (lead < 0) or tie)


def _final(stage: Stage, rules: Rules) -> int:
    if stage.waits_for == "croupier" and rules.out_of_cards == "compare":
        return 1 if stage.player[0] > stage.croupier[0] else -1
    return stage.result
