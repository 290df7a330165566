"""Other simulators playing "hit below 12", in process, with no sandbox and no records.

Each function returns rounds per CPU second, of its loop alone.
"""

import random
import time

import envpool
import gymnasium
import numpy as np
import pyspiel


def open_spiel(rounds: int = 500_000) -> float:
    """The quickest loop that we found: it deals from its own pack, not from `legal_actions`."""
    game, pack, uniform = pyspiel.load_game("blackjack"), list(range(52)), random.random
    chance, over = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
    hit, stand = 0, 1
    began = time.process_time()
    for _ in range(rounds):
        state, left = game.new_initial_state(), len(pack)
        while (player := state.current_player()) != over:
            if player == chance:
                drawn, left = int(uniform() * left), left - 1
                pack[drawn], pack[left] = pack[left], pack[drawn]
                state.apply_action(pack[left])
            else:
                state.apply_action(hit if state.get_best_player_total(0) < 12 else stand)
        state.returns()
    return rounds / (time.process_time() - began)


def gymnasium_loop(rounds: int = 50_000) -> float:
    game = gymnasium.make("Blackjack-v1").unwrapped
    began = time.process_time()
    for _ in range(rounds):
        (total, _, _), _ = game.reset()
        over = False
        while not over:
            (total, _, _), _, over, _, _ = game.step(int(total < 12))
    return rounds / (time.process_time() - began)


def env_pool(rounds: int = 1_000_000) -> float:
    """With 1,024 games and a NumPy policy. One thread costs it the least CPU."""
    games = envpool.make("Blackjack-v1", env_type="gymnasium", num_envs=1024, num_threads=1)
    (seen, _), finished = games.reset(), 0
    began = time.process_time()
    while finished < rounds:
        seen, _, over, _, _ = games.step((seen[:, 0] < 12).astype(np.int32))
        finished += int(over.sum())
    return finished / (time.process_time() - began)
