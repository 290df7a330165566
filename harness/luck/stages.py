"""Every stage that a round can be at between two cards, and where each next card leads."""

from typing import Literal, NamedTuple

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.cards import BLACKJACK, add_card
from bj_bench.engine.draws import CARD_VALUES

TO_PLAYER, TO_CROUPIER = OWNERS = 0, 1
START = 0  # the number of the stage before a round's first card

Hand = tuple[int, bool]  # its total, and whether it is soft
_EMPTY = (0, False)


class Stage(NamedTuple):
    waits_for: Literal["first", "up card", "second", "choice", "croupier", "hole", "new round"]
    player: Hand = _EMPTY
    croupier: Hand = _EMPTY
    won: bool = False


class Stages:
    """Each attribute has an entry for every stage.

    Attributes:
        following: For each owner, stage and card value, the stage that it leads to.
        final: The result if no card is left to show: 1 won, -1 lost, 0 neither.
    """

    def __init__(self, rules: Rules) -> None:
        stages = [Stage("first")]
        numbers, following = {stages[START]: START}, []
        for stage in stages:  # which grows as more are found
            for owner in OWNERS:
                for value in CARD_VALUES:
                    if (reached := _after(stage, owner, value, rules)) not in numbers:
                        numbers[reached] = len(stages)
                        stages.append(reached)
                    following.append(numbers[reached])

        waits_for = np.array([stage.waits_for for stage in stages])
        self.following = np.reshape(following, (len(stages), len(OWNERS), -1)).swapaxes(0, 1).copy()
        self.dealing_to_player = np.isin(waits_for, ["first", "second"])
        self.choosing = waits_for == "choice"
        self.over = waits_for == "new round"
        self.final = np.array([_final(stage, rules) for stage in stages])


def _after(stage: Stage, owner: int, value: int, rules: Rules) -> Stage:
    """Where a card leads. One that the rules never give to that owner leads nowhere new."""
    player, croupier = stage.player, stage.croupier
    if owner == TO_PLAYER:
        player = add_card(*player, value)
        if stage.waits_for in ("first", "new round"):
            return Stage("up card", player)
        if stage.waits_for in ("second", "choice"):
            if player[0] >= BLACKJACK:
                return Stage("hole", won=player[0] == BLACKJACK)
            return Stage("choice", player, croupier)
        return stage

    croupier = add_card(*croupier, value)
    if stage.waits_for == "up card":
        return Stage("second", player, croupier)
    if stage.waits_for == "hole":
        return Stage("new round", won=stage.won)
    if stage.waits_for in ("choice", "croupier"):
        if rules.croupier_draws(*croupier):
            return Stage("croupier", (player[0], False), croupier)
        return Stage("new round", won=croupier[0] > BLACKJACK or player[0] > croupier[0])
    return stage


def _final(stage: Stage, rules: Rules) -> int:
    if stage.waits_for == "new round":
        return 1 if stage.won else -1
    if stage.waits_for == "croupier" and rules.out_of_cards == "compare":
        return 1 if stage.player[0] > stage.croupier[0] else -1
    return 0
