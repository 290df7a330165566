"""Luck under the workshop rules. A card is judged by all the wins still to come from its deck."""

import numpy as np
from numpy.typing import NDArray

from ... import events
from ...cards import BLACKJACK, NO_HAND, PACK_SIZE, add_card
from ...luck.levels import Level
from ...luck.staged import StagedLuck
from ...luck.stages import PLAYER, Stage, after_croupiers_card
from ...luck.tracker import CardTracker
from ...rules import Rules


class WorkshopLuck(StagedLuck):
    largest_pool = PACK_SIZE
    counts_later_rounds = True

    def next_stage(self, stage: Stage, owner: int, value: int, rules: Rules) -> Stage:
        waits_for, player, croupier, result = stage
        if owner == PLAYER:
            if waits_for not in ("player", "choice"):
                return stage
            player = add_card(*player, value)
            if player[0] >= BLACKJACK:
                return Stage("hole", result=1 if player[0] == BLACKJACK else -1)
            return Stage("up card" if croupier == NO_HAND else "choice", player, croupier)

        croupier = add_card(*croupier, value)
        if waits_for == "up card":
            return Stage("player", player, croupier)
        if waits_for == "hole":
            return Stage("new round", result=result)
        if waits_for in ("choice", "croupier"):
            return after_croupiers_card(player, croupier, rules, tie=-1)
        return stage

    def follow(
        self, tracker: CardTracker, logs: NDArray[np.uint8], levels: list[Level], rules: Rules
    ) -> None:
        """Follow the games in step, since each has as many unseen cards at its nth card."""
        size = round(float(tracker.pools[0].sum()))
        is_card = (logs != 0) & (logs < events.PLAYER_WINS)
        cards = np.zeros((len(logs), size), np.uint8)
        cards[np.arange(size) < is_card.sum(axis=1, keepdims=True)] = logs[is_card]
        in_turn = cards.T.astype(np.intp, order="C")
        for unseen, shown in zip(range(size, 0, -1), in_turn, strict=True):
            judged_as = min(unseen, len(levels))
            tracker.see(shown, levels[judged_as - 1], judged_as, unseen, stakes=1)
