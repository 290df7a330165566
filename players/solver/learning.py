"""Fitting the network of `custom` to the gains that the solver finds, by gradient descent."""

import numpy as np
from scipy.special import expit

from bj_bench.engine.arrays import Counts
from bj_bench.engine.rules import CARDS_IN_A_DEAL

from ..custom.network import HANDS, MOST_WEIGHT, PACK, SHAPES, UNIT, Numbers, Weights, inputs
from .states import ONE_CARD, PLAYER, after_each_card

_BATCH = 256
_HARDEST_SIZE = 6  # most is lost with about this many cards unseen, so those sets are drawn most
_RATE = 0.012  # at first; it falls to nothing
_MOMENTUM, _MEMORY = 0.9, 0.999  # Adam's two betas


def learn(sets: Counts, gains: Numbers, steps: int, rng: np.random.Generator) -> Weights:
    """Fit the weights, and round them to whole numbers. `gains` has a row for each set."""
    sizes, how_often = sets.sum(axis=1), _chance_of_being_dealt()
    seen = (inputs(sets, sizes) / UNIT).astype(np.float32)
    layers = [rng.standard_normal(shape, np.float32) * 0.1 for shape in SHAPES]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    attention = (sizes / _HARDEST_SIZE).clip(1).astype(np.float32) ** -1.5
    attention[sizes <= CARDS_IN_A_DEAL] /= 5  # these sets are few, and soon learned
    ends = attention.cumsum(dtype=float)
    for step in range(1, steps + 1):
        rows = ends.searchsorted(rng.uniform(0, ends[-1], _BATCH))
        # A set that is drawn less often counts for more, though not quite in proportion.
        stakes = (gains[rows] * how_often).reshape(_BATCH, -1) / attention[rows, np.newaxis] ** 0.7
        slopes = _gradient(Weights(*layers), seen[rows], sizes[rows], stakes)
        rate = _RATE * (1 - step / steps) * (1 - _MEMORY**step) ** 0.5 / (1 - _MOMENTUM**step)
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _MEMORY) * (slope * slope - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-12)
    return _rounded(Weights(*layers))


def _gradient(weights: Weights, seen: Numbers, sizes: Counts, stakes: Numbers) -> Weights:
    """Differentiate the logistic loss on the sign of each stake, weighted by the stake's size."""
    first = np.maximum(seen @ weights.first + weights.by_size[sizes], 0)
    second = np.maximum(first @ weights.second, 0)
    at_outputs = np.abs(stakes) * (expit(second @ weights.outputs.T) - (stakes > 0))
    at_second = (at_outputs @ weights.outputs) * (second > 0)
    at_first = (at_second @ weights.second.T) * (first > 0)
    one_hot = np.eye(len(weights.by_size), dtype=seen.dtype)[sizes]
    return Weights(
        seen.T @ at_first, one_hot.T @ at_first, first.T @ at_second, at_outputs.T @ second
    )


def _chance_of_being_dealt() -> Numbers:
    """Estimate the chance of each hand and up card, well enough to tell which matter most."""
    shares = PACK / PACK.sum()
    hands = np.bincount(after_each_card(ONE_CARD, PLAYER).ravel(), np.outer(shares, shares).ravel())
    return np.outer(hands[: len(HANDS)], shares).astype(np.float32)


def _rounded(weights: Weights) -> Weights:
    """Scale each layer, and each output, to the range allowed."""
    first = max(np.abs(weights.first).max(), np.abs(weights.by_size).max())
    outputs = np.abs(weights.outputs).max(axis=1, keepdims=True)
    largest = first, first, np.abs(weights.second).max(), outputs
    scaled = (layer * MOST_WEIGHT / most for layer, most in zip(weights, largest, strict=True))
    rounded = Weights(*map(np.rint, scaled))
    return rounded._replace(by_size=UNIT * rounded.by_size)
