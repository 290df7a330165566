"""Every stage that a round can be at between two cards, and where each next card leads."""

from typing import Literal, NamedTuple

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.cards import BLACKJACK, add_card
from bj_bench.engine.draws import CARD_VALUES, Hand

TO_PLAYER, TO_CROUPIER = OWNERS = 0, 1
START = 0  # the number of the stage before a round's first card

_EMPTY = (0, False)
_NATURAL = (BLACKJACK + 1, False)  # under the betting rules, as a hand to compare


class Stage(NamedTuple):
    waits_for: Literal["player", "up card", "choice", "second", "croupier", "hole", "new round"]
    player: Hand = _EMPTY
    croupier: Hand = _EMPTY
    result: int = 0  # once it is known: 1 won, -1 lost


class Stages:
    """Each attribute has an entry for every stage.

    Attributes:
        following: For each owner, stage and card value, the stage that it leads to. A card that
            the rules never give to that owner, or that no longer matters, leads nowhere new.
        final: The result if no card is left to show.
    """

    def __init__(self, rules: Rules) -> None:
        after = _in_betting if rules.betting else _in_the_workshop
        stages = [Stage("player")]
        numbers, following = {stages[START]: START}, []
        for stage in stages:  # which grows as more are found
            for owner in OWNERS:
                begins_anew = stage.waits_for == "new round" and owner == TO_PLAYER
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


def _in_the_workshop(stage: Stage, owner: int, value: int, rules: Rules) -> Stage:
    waits_for, player, croupier, result = stage
    if owner == TO_PLAYER:
        if waits_for not in ("player", "choice"):
            return stage
        player = add_card(*player, value)
        if player[0] >= BLACKJACK:
            return Stage("hole", result=1 if player[0] == BLACKJACK else -1)
        return Stage("up card" if croupier == _EMPTY else "choice", player, croupier)

    croupier = add_card(*croupier, value)
    if waits_for == "up card":
        return Stage("player", player, croupier)
    if waits_for == "hole":
        return Stage("new round", result=result)
    if waits_for in ("choice", "croupier"):
        return _croupier_plays(player, croupier, rules, tie=-1)
    return stage


def _in_betting(stage: Stage, owner: int, value: int, rules: Rules) -> Stage:
    waits_for, player, croupier, _ = stage
    if owner == TO_PLAYER:
        hand = add_card(*player, value)
        if waits_for == "player":
            hand = _NATURAL if hand[0] == BLACKJACK else hand
            return Stage("player" if player == _EMPTY else "up card", hand)
        if waits_for != "choice":
            return stage
        if hand[0] > BLACKJACK:
            return Stage("new round", result=-1)
        return Stage("choice" if hand[0] < BLACKJACK else "second", hand, croupier)

    croupier = add_card(*croupier, value)
    if waits_for == "up card":
        return Stage("second" if player == _NATURAL else "choice", player, croupier)
    if waits_for in ("choice", "second") and croupier[0] == BLACKJACK:
        return Stage("new round", result=0 if player == _NATURAL else -1)
    if waits_for in ("choice", "second", "croupier"):
        return _croupier_plays(player, croupier, rules, tie=0)
    return stage


def _croupier_plays(player: Hand, croupier: Hand, rules: Rules, tie: int) -> Stage:
    if rules.croupier_draws(*croupier):
        return Stage("croupier", (player[0], False), croupier)
    lead = 1 if croupier[0] > BLACKJACK else player[0] - croupier[0]
    return Stage("new round", result=int(np.sign(lead)) or tie)


def _final(stage: Stage, rules: Rules) -> int:
    if stage.waits_for == "croupier" and rules.out_of_cards == "compare":
        return 1 if stage.player[0] > stage.croupier[0] else -1
    return stage.result
