"""The luck of many games, from their logs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import Rules, events
from bj_bench.engine.cards import NO_CARD
from bj_bench.engine.decks import Decks
from bj_bench.engine.draws import Counts, Floats
from bj_bench.engine.rules import CHIP
from bj_bench.harness.luck.levels import KINDS, ONE_CARD, Level, Values
from bj_bench.harness.luck.stages import START, Stages
from bj_bench.harness.luck.values import BETTING_POOL, value_table
from bj_bench.harness.metrics import Metric

_GAMES_AT_ONCE = 4096  # so that the arrays stay in the processor's cache

_ONES = np.ones(KINDS, np.float32)  # a product with it is the quickest sum of short rows
_EVENTS = np.arange(256)
_IS_CARD = (_EVENTS >= events.TO_PLAYER) & (_EVENTS < events.PLAYER_WINS)
_KIND = np.minimum(_EVENTS & 0x0F, KINDS - 1)
_OWNER = (_EVENTS >= events.TO_CROUPIER).astype(np.intp)


class Luck(NamedTuple):
    """Each array has an entry for every game."""

    total: Floats
    spread: Floats  # how far chance could move that total, as a variance; see `stats.peeking`


def measure(logs: NDArray[np.uint8], decks: Decks, rules: Rules, metric: Metric) -> Luck:
    table, luck, sizes = value_table(rules, metric), np.zeros((2, len(decks))), decks.sizes()
    pools = np.frombuffer(decks.contents(), np.uint16).reshape(len(decks), -1)
    for size in np.unique(sizes).tolist():
        alike = np.flatnonzero(sizes == size)
        for games in np.array_split(alike, -(-len(alike) // _GAMES_AT_ONCE)):
            watcher = _Watcher(pools[games] @ ONE_CARD[_KIND[:NO_CARD]], table.stages)
            if rules.betting:
                _follow_hands(watcher, logs[games], table.levels[-1], rules)
            else:
                _follow_deck(watcher, logs[games], table.levels, size)
            luck[:, games] = watcher.luck
    return Luck(*luck)


class _Watcher:
    """Follows games card by card, as a person at each table could."""

    def __init__(self, pools: Values, stages: Stages) -> None:
        self.pools = pools
        self.luck = Luck(*np.zeros((2, len(pools))))
        self._following = stages.following
        self._stages = np.full(len(pools), START)
        self._row_starts = np.arange(len(pools)) * KINDS

    def see(
        self, shown: Counts, level: Level, like: Values, unseen: Floats | int, stakes: Floats | int
    ) -> None:
        """Take in one event of each game. Cards are valued as if the pools were `like`."""
        kinds, is_card = _KIND.take(shown), _IS_CARD.take(shown)
        steps = _OWNER.take(shown) * self._following.shape[1] + self._stages
        values = level.after_each_card(steps, like)
        values -= values.take(came := self._row_starts + kinds)[:, np.newaxis]

        weighted, scale = values * self.pools, is_card * stakes / unseen
        luck = -(weighted @ _ONES) * scale
        variance = ((weighted * values) @ _ONES) * scale * stakes - luck**2
        self.luck.total[:] += luck
        self.luck.spread[:] += (luck**2 + 2 * variance) / 3

        np.copyto(self._stages, self._following.take(steps * KINDS + kinds), where=is_card)
        self.pools.ravel()[came] -= is_card


def _follow_deck(
    watcher: _Watcher, logs: NDArray[np.uint8], levels: list[Level], size: int
) -> None:
    """The workshop rules. Each game's nth card comes from as many unseen cards as any other's."""
    is_card = (logs != 0) & (logs < events.PLAYER_WINS)
    cards = np.zeros((len(logs), size), np.uint8)
    cards[np.arange(size) < is_card.sum(axis=1, keepdims=True)] = logs[is_card]
    for unseen, shown in zip(range(size, 0, -1), cards.T.astype(np.intp, order="C"), strict=True):
        # A pool larger than any in the table is judged as a smaller one of the same proportions.
        judged_as, pools = min(unseen, len(levels)), watcher.pools
        like = pools if judged_as == unseen else pools * np.float32(judged_as / unseen)
        watcher.see(shown, levels[judged_as - 1], like, unseen, stakes=1)


def _follow_hands(watcher: _Watcher, logs: NDArray[np.uint8], level: Level, rules: Rules) -> None:
    """The betting rules. A card's luck is for its own hand alone, times the bet."""
    pools, whole = watcher.pools, watcher.pools.copy()
    before_the_hand, chips = whole.copy(), np.zeros(len(logs))
    for shown in logs.T[logs.any(axis=0)].astype(np.intp):
        ended = shown >> 4 == events.PLAYER_WINS >> 4
        chips = np.where(shown >= events.BET_DIGIT, 128 * chips + (shown & 0x7F), chips * ~ended)
        if rules.reshuffle:
            pools[ended] = whole[ended]
        before_the_hand[ended] = pools[ended]
        run_out = ~pools.any(axis=1)
        pools[run_out] = (whole - before_the_hand)[run_out]  # the discards

        unseen = np.maximum(pools.sum(axis=1, dtype=float), 1)
        like = (pools * (BETTING_POOL / unseen)[:, np.newaxis]).astype(np.float32)
        watcher.see(shown, level, like, unseen, stakes=CHIP * chips)
