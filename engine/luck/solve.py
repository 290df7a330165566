"""The score to expect from any stage of a game, with good play from there.

It is worked out from the rules alone, backwards from the empty deck, one level for each number of
unseen cards. It never sees a run's decks or players.
"""

from typing import NamedTuple

import numpy as np

from ..cards import PACK_SIZE
from ..decks.shuffle import shuffled_decks
from ..rules import CARDS_IN_A_DEAL
from .levels import KINDS, ONE_CARD, ExactLevel, Level, LinearLevel, Values, every_pool, linear_fit
from .stages import CROUPIER, PLAYER, START, Stages

EXACT_UP_TO = 5  # unseen cards; one more would take three times as long, for 3% less noise
_POOLS_FITTED = 128
_PACKS_SAMPLED = 8  # sampling from a shoe fits shoes better, and a single pack no worse


class StageValues(NamedTuple):
    stages: Stages
    levels: list[Level]  # for no unseen cards, for one, and so on

    def between_rounds(self) -> Values:
        """Fit each unseen card's worth between rounds, as `action_values` takes it in `later`."""
        levels = zip(self.levels, _sample_pools(), strict=True)
        return np.array([linear_fit(pools, level.of(pools)[START]) for level, pools in levels])


def solve(stages: Stages, metric: str, largest_pool: int, counts_later_rounds: bool) -> StageValues:
    results = stages.final.clip(min=0) if metric == "wins" else stages.final
    rewards = results.astype(np.float32)[:, np.newaxis]
    samples = _sample_pools()

    levels: list[Level] = [ExactLevel(0, rewards, stages.following)]
    for size in range(1, largest_pool):
        pools = every_pool(size) if size <= EXACT_UP_TO else samples[size]
        values = _one_card_earlier(levels[-1], pools, size, stages)
        if size < CARDS_IN_A_DEAL:
            values[START] = 0
        values[stages.over] = rewards[stages.over] + (values[START] if counts_later_rounds else 0)
        levels.append(
            ExactLevel(size, values, stages.following)
            if size <= EXACT_UP_TO
            else LinearLevel(pools, values, stages.following)
        )
    return StageValues(stages, levels)


def _sample_pools() -> Values:
    """Draw sample pools of each size: of no cards, of one card, and so on."""
    shoes = shuffled_decks("luck", range(_POOLS_FITTED), _PACKS_SAMPLED).cards[:, :PACK_SIZE]
    cards = ONE_CARD[np.minimum(shoes.T, KINDS - 1)]
    pools: Values = cards.cumsum(axis=0) - cards
    return pools


def _one_card_earlier(later: Level, pools: Values, size: int, stages: Stages) -> Values:
    """Value each stage for each pool, as the average over the next card with the best play."""
    may_draw = stages.dealing_to_player | (stages.choosing & (size > 1))
    steps = np.concatenate([stages.following[CROUPIER], stages.following[PLAYER, may_draw]])
    averages = np.zeros((len(steps), len(pools)), np.float32)
    for card in range(KINDS):
        reached = later.of(pools - ONE_CARD[card]) * (pools[:, card] / size)
        averages += reached.take(steps[:, card], axis=0)

    values, drawing = np.split(averages, [len(may_draw)])
    values[stages.dealing_to_player] = -np.inf
    values[may_draw] = np.maximum(values[may_draw], drawing)
    return values
