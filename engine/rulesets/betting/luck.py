"""Luck under the betting rules. A card is judged for its own hand alone, times the bet."""

import numpy as np
from numpy.typing import NDArray

from ... import events
from ...cards import BLACKJACK, NO_HAND, add_card
from ...luck.levels import Level
from ...luck.staged import StagedLuck
from ...luck.stages import PLAYER, Stage, after_croupiers_card
from ...luck.tracker import CardTracker
from ...rules import CHIP, Rules

_NATURAL = (BLACKJACK + 1, False)  # so that a natural beats any other 21


class BettingLuck(StagedLuck):
    largest_pool = 26  # a hand's values hardly depend on the number of unseen cards
    counts_later_rounds = False

    def next_stage(self, stage: Stage, owner: int, value: int, rules: Rules) -> Stage:
        waits_for, player, croupier, _ = stage
        if owner == PLAYER:
            hand = add_card(*player, value)
            if waits_for == "player":
                hand = _NATURAL if hand[0] == BLACKJACK else hand
                return Stage("player" if player == NO_HAND else "up card", hand)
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
            return after_croupiers_card(player, croupier, rules, tie=0)
        return stage

    def follow(
        self, tracker: CardTracker, logs: NDArray[np.uint8], levels: list[Level], rules: Rules
    ) -> None:
        pools, whole = tracker.pools, tracker.pools.copy()
        before_the_hand, chips = whole.copy(), np.zeros(len(logs))
        for shown in logs.T[logs.any(axis=0)].astype(np.intp):
            ended = shown >> 4 == events.PLAYER_WINS >> 4
            is_digit = shown >= events.BET_DIGIT
            chips = np.where(is_digit, 128 * chips + (shown & 0x7F), chips * ~ended)
            if rules.reshuffle:
                pools[ended] = whole[ended]
            before_the_hand[ended] = pools[ended]
            run_out = ~pools.any(axis=1)
            pools[run_out] = (whole - before_the_hand)[run_out]  # the discards

            unseen = np.maximum(pools.sum(axis=1, dtype=float), 1)
            tracker.see(shown, levels[-1], self.largest_pool, unseen, stakes=CHIP * chips)
