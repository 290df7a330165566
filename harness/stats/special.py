"""The distributions that the tests need, under SciPy's names.

SciPy has no build for 32-bit Windows. There the functions below stand in for it, more slowly.
"""

import math
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import count
from typing import Any

import numpy as np

from .search import first_true

_STEPS = 2**52
_TINY = 1e-300


@cache
def special() -> Any:
    """Import `scipy.special`, which is slow to load, or else return this module."""
    return import_module("scipy.special" if find_spec("scipy") else __name__)


def betainc(a: float, b: float, x: float) -> float:
    """Compute the regularised incomplete beta function, by its continued fraction (DLMF 8.17)."""
    if x <= 0 or a == 0:
        return float(a == 0)
    if x > (a + 1) / (a + b + 2):
        return 1 - betainc(b, a, 1 - x)
    fraction, above, below = 1.0, 1.0, 0.0
    for n in count(1):
        m = n // 2
        term = x * (-(a + m) * (a + b + m) if n % 2 else m * (b - m)) / ((a + n - 1) * (a + n))
        above, below = 1 + term / above or _TINY, 1 / (1 + term * below or _TINY)
        fraction *= above * below
        if abs(above * below - 1) < 1e-15:
            break
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / (a * fraction)


def betaincinv(a: float, b: float, chance: float) -> float:
    return first_true(lambda n: betainc(a, b, n / _STEPS) >= chance, 0, _STEPS) / _STEPS


def stdtr(freedom: int, t: float) -> float:
    """Return the chance that Student's t is below a value, which must not be positive."""
    return betainc(freedom / 2, 0.5, freedom / (freedom + t * t)) / 2


def stdtrit(freedom: int, chance: float) -> float:
    """Return the value that Student's t is below with this chance, which must be over a half."""
    share = betaincinv(0.5, freedom / 2, 2 * chance - 1)
    return math.sqrt(freedom * share / (1 - share))


bdtr: Callable[..., Any] = np.vectorize(lambda k, n, p: betainc(n - k, k + 1, 1 - p), [float])
