"""Other simulators playing "hit below 12", in process, with no sandbox and no records.

Each plays for as long as it is iterated, and yields how many more rounds it has finished.
"""

import random
import time
from collections.abc import Callable, Iterator
from itertools import count, islice

import envpool
import gymnasium
import numpy as np
import pyspiel

_ROUNDS = 256


def open_spiel() -> Iterator[int]:
    """Play OpenSpiel by the quickest loop that we found, which avoids `legal_actions` to deal."""
    game, pack, uniform = pyspiel.load_game("blackjack"), list(range(52)), random.random
    chance, over = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
    hit, stand = 0, 1
    for rounds in count(1):
        state, left = game.new_initial_state(), len(pack)
        while (player := state.current_player()) != over:
            if player == chance:
                drawn, left = int(uniform() * left), left - 1
                pack[drawn], pack[left] = pack[left], pack[drawn]
                state.apply_action(pack[left])
            else:
                state.apply_action(hit if state.get_best_player_total(0) < 12 else stand)
        state.returns()
        if rounds % _ROUNDS == 0:
            yield _ROUNDS


def gymnasium_loop() -> Iterator[int]:
    game = gymnasium.make("Blackjack-v1").unwrapped
    for rounds in count(1):
        (total, _, _), _ = game.reset()
        over = False
        while not over:
            (total, _, _), _, over, _, _ = game.step(int(total < 12))
        if rounds % _ROUNDS == 0:
            yield _ROUNDS


def env_pool() -> Iterator[int]:
    """Play 1,024 games with a NumPy policy, on one thread, which costs EnvPool the least CPU."""
    games = envpool.make("Blackjack-v1", env_type="gymnasium", num_envs=1024, num_threads=1)
    seen, _ = games.reset()
    while True:
        seen, _, over, _, _ = games.step((seen[:, 0] < 12).astype(np.int32))
        yield int(over.sum())


def speed(peer: Iterator[float], goes_on: Callable[[], bool]) -> float:
    """Measure a peer's rounds per CPU second, leaving out its set-up."""
    next(peer)
    rounds, began = 0, time.process_time()
    while goes_on():
        rounds += sum(islice(peer, 20))
    return rounds / (time.process_time() - began)
