"""The luck of many games, from their logs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import events
from bj_bench.engine.decks import NO_CARD, Decks
from bj_bench.engine.draws import Floats
from bj_bench.harness.luck.levels import KINDS, ONE_CARD
from bj_bench.harness.luck.stages import START
from bj_bench.harness.luck.values import ValueTable

_GAMES_AT_ONCE = 2048  # so that the arrays stay in the processor's cache

_EVENTS = np.arange(events.PLAYER_WINS)
_KIND = np.minimum(_EVENTS & 0x0F, KINDS - 1)
_OWNER = (_EVENTS >= events.TO_CROUPIER).astype(np.intp)
_KIND_OF_RANK = ONE_CARD[_KIND[:NO_CARD]]


class Luck(NamedTuple):
    """Each array has an entry for every game."""

    total: Floats
    spread: Floats  # how far chance could move that total, as a variance; see `stats.peeking`


def measure(logs: NDArray[np.uint8], decks: Decks, table: ValueTable) -> Luck:
    luck, sizes = np.zeros((2, len(decks))), decks.sizes()
    for size in np.unique(sizes).tolist():
        alike = np.flatnonzero(sizes == size)
        for start in range(0, len(alike), _GAMES_AT_ONCE):
            games = alike[start : start + _GAMES_AT_ONCE]
            luck[:, games] = _measure(logs[games], Decks(decks.cards[games, :size]), table)
    return Luck(*luck)


def _measure(logs: NDArray[np.uint8], decks: Decks, table: ValueTable) -> Luck:
    """Follow games on decks of one size, card by card."""
    count, size = decks.cards.shape
    pools = np.frombuffer(decks.contents(), np.uint16).reshape(count, -1) @ _KIND_OF_RANK
    following, row_starts = table.stages.following, np.arange(count) * KINDS
    stages = np.full(count, START)
    total, spread = np.zeros((2, count))

    for unseen, shown in zip(range(size, 0, -1), _cards_shown(logs, size), strict=True):
        kinds, steps = _KIND[shown], _OWNER[shown] * following.shape[1] + stages
        # A pool larger than any in the table is judged as a smaller one of the same proportions.
        judged_as = min(unseen, len(table.levels))
        like = pools if judged_as == unseen else pools * np.float32(judged_as / unseen)
        values = table.levels[judged_as - 1].after_each_card(steps, like)

        values -= values.take(row_starts + kinds)[:, np.newaxis]  # against the card that came
        weighted, in_play = values * pools, shown != 0
        luck = np.einsum("gc->g", weighted) * in_play / np.float64(-unseen)
        variance = np.einsum("gc,gc->g", weighted, values) * in_play / unseen - luck**2
        total += luck
        spread += (luck**2 + 2 * variance) / 3

        stages = following.take(steps * KINDS + kinds)
        pools.ravel()[row_starts + kinds] -= 1
    return Luck(total, spread)


def _cards_shown(logs: NDArray[np.uint8], size: int) -> NDArray[np.intp]:
    """A row for the games' first cards, one for their second, and so on. Zero: there was none."""
    is_card = (logs != 0) & (logs < events.PLAYER_WINS)
    shown = np.zeros((len(logs), size), np.uint8)
    shown[np.arange(size) < is_card.sum(axis=1, keepdims=True)] = logs[is_card]
    return shown.T.astype(np.intp, order="C")
