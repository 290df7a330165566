"""bj-bench's own ways to play in process, with "hit below 12". They are iterated as `peers` are."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import islice
from statistics import mean

import gymnasium

from bj_bench.engine import RANKS, play_game

_NAME = "bj_bench.engine.env:BjWorkshop-v0"


def single_games() -> Iterator[float]:
    deck = list(RANKS * 4)
    while True:
        random.shuffle(deck)
        yield len(play_game(deck, lambda view: "hit" if view.total < 12 else "stand"))


@cache
def _rounds_in_a_deck() -> float:
    """Estimate the rounds in a deck, since an environment tells only when a deck ends."""
    return mean(islice(single_games(), 2000))


def single_environment() -> Iterator[float]:
    game, rounds = gymnasium.make(_NAME).unwrapped, _rounds_in_a_deck()
    while True:
        (seen, _), over = game.reset(), False
        while not over:
            seen, _, over, _, _ = game.step(int(seen[0] < 12))
        yield rounds


def vector_environment() -> Iterator[float]:
    """Play as many games at once as EnvPool is given."""
    games, rounds = gymnasium.make_vec(_NAME, num_envs=1024), _rounds_in_a_deck()
    seen, _ = games.reset()
    while True:
        seen, _, over, _, _ = games.step(seen[:, 0] < 12)
        yield int(over.sum()) * rounds
