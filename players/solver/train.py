"""Rebuilds the network of `custom`: `python -m bj_bench.players.solver.train`."""

import argparse
import os
from pathlib import Path

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Counts

from ..custom.network import FILE, MOST_UNSEEN, PACK, write
from .learning import learn
from .problem import Strategy
from .requirements import solve_or_exit

SHUFFLES = 20_000
STEPS = 100_000


def sets_met(shuffles: int, rng: np.random.Generator) -> Counts:
    """List each set of unseen cards, large enough for a decision, that shuffled packs reach."""
    cards = np.repeat(np.eye(len(PACK), dtype=np.intp), PACK, axis=0)
    sets = [rng.permutation(cards).cumsum(axis=0)[1:MOST_UNSEEN] for _ in range(shuffles)]
    return np.concatenate(sets)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bj_bench.players.solver.train",
        description="Rebuild the custom player's network.",
    )
    parser.add_argument("--out", type=Path, default=FILE, help="by default, the player's own file")
    out = parser.parse_args(arguments).out
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        parser.error(f"cannot write {out}; give --out a file in a folder that you may write in")

    rng = np.random.default_rng(0)
    sets = sets_met(SHUFFLES, rng)
    print("Solving the game", flush=True)
    gains = solve_or_exit(PACK, Rules(), Strategy(), sets).gains
    print("Training the network", flush=True)
    write(learn(sets, gains, STEPS, rng), out)
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()
