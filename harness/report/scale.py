"""Turning scores into marks."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

_EXAMPLE = "as in 4.0=0,4.28=5,4.53=10"


@dataclass(frozen=True)
class Scale:
    """Straight lines join its points, and it is flat beyond the first and the last."""

    scores: tuple[float, ...]  # rising
    marks: tuple[float, ...]

    @classmethod
    def read(cls, scale: str | Mapping[float, float]) -> Self:
        if isinstance(scale, str):
            pairs = [each.strip() for each in scale.split(",") if each.strip()]
        else:
            pairs = [f"{score}={mark}" for score, mark in scale.items()]
        if len(points := sorted(map(_point, pairs))) < 2:
            raise InputError(f"scale: give the marks for at least two scores, {_EXAMPLE}")
        scores, marks = zip(*points, strict=True)
        if repeated := [score for score in scores if scores.count(score) > 1]:
            raise InputError(f"scale: the score {repeated[0]:g} has two marks; give it one")
        return cls(scores, marks)

    def mark(self, score: float) -> float:
        return rounded(float(np.interp(score, self.scores, self.marks)))

    def doubts(self, scores: list[float]) -> list[str]:
        """Say what suggests that the scale was mistyped, or was made for other scores."""
        if list(self.marks) != sorted(self.marks):
            return ["the scale gives a higher score a lower mark; each of its pairs is SCORE=MARK"]
        if scores[1:] and (max(scores) < self.scores[0] or min(scores) > self.scores[-1]):
            return [
                f"the scores run from {min(scores):.3f} to {max(scores):.3f}, beyond the scale's "
                f"end, so every mark is {self.mark(scores[0]):g}"
            ]
        return []


def rounded(mark: float) -> float:
    """Round a mark to the two places that gradebooks show. Adding zero turns -0.0 into 0.0."""
    return round(mark, 2) + 0.0


def _point(pair: str) -> tuple[float, float]:
    problem = InputError(f"scale: {quoted(pair)} is not SCORE=MARK, {_EXAMPLE}")
    try:
        score, mark = map(float, pair.split("="))
    except ValueError:
        raise problem from None
    if not (math.isfinite(score) and math.isfinite(mark)):
        raise problem
    return score, mark
