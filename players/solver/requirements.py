"""Starting the solver from a command, which must first have its compiler and its memory."""

from importlib.util import find_spec

import psutil

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Counts

from .problem import Solution, Strategy


def solve_or_exit(
    deck: Counts, rules: Rules, strategy: Strategy, sets: Counts | None = None
) -> Solution:
    if find_spec("numba") is None:
        raise SystemExit("The solver needs numba. Install bj-bench with its extra [solver].")
    from .induction import memory_needed, solve

    needed, free = memory_needed(deck, rules, strategy), psutil.virtual_memory().available
    if needed > free:
        raise SystemExit(
            f"The solver needs {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free. "
            "Close other programs, or use a larger machine."
        )
    return solve(deck, rules, strategy, sets)
