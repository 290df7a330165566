"""Asking a player that answers for many games in one call, with NumPy arrays."""

from collections.abc import Callable
from mmap import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.actions import BLANK, HIT, STAND
from bj_bench.engine.rules import MAX_BET
from bj_bench.engine.text import alternatives
from bj_bench.engine.turn import BatchInfo, Turn
from bj_bench.engine.view_arrays import ViewArrays

from .exceptions import MisuseError
from .protocol import SHARED_CALL

ROWS_AT_ONCE = 8192  # each call has the time limit of one decision


def answer_in_batches(
    method: Callable[[ViewArrays], Any],
    batch: BatchInfo,
    turn: Turn,
    sheet: bytearray | mmap,
    *,
    one_by_one: bool,
) -> None:
    rows = 1 if one_by_one else ROWS_AT_ONCE
    entries = np.frombuffer(sheet, np.int32 if turn.is_for_bets else np.int8)
    for start in range(0, turn.size, rows):
        views = ViewArrays(batch, turn.part(start, start + rows))
        if len(views) > 1:
            entries[start] = SHARED_CALL
        answers = np.asarray(method(views))
        answers = np.array(answers.tolist()) if answers.dtype == object else answers
        if answers.shape != (len(views),):
            raise MisuseError(f"answered {len(views)} views with an array of shape {answers.shape}")
        moves = _bets(answers) if turn.is_for_bets else _actions(answers, batch.rules.spec.codes)
        entries[start : start + len(views)] = moves


def _actions(answers: NDArray[Any], codes: dict[str, int]) -> NDArray[Any]:
    if answers.dtype == np.bool_:
        return answers.view(np.int8) * (HIT - STAND) + STAND
    meanings = {1: HIT, 0: STAND} if answers.dtype.kind in "iuf" else codes
    moves: NDArray[Any] = np.select(
        [answers == answer for answer in meanings], [*meanings.values()], BLANK
    )
    if (moves == BLANK).any():
        raise MisuseError(
            f"answered with something other than True or False, {alternatives(codes)}"
        )
    return moves


def _bets(answers: NDArray[Any]) -> NDArray[Any]:
    is_numeric = answers.dtype.kind in "iuf"
    if not (is_numeric and ((answers > 0) & (answers <= MAX_BET) & (answers % 1 == 0)).all()):
        raise MisuseError(f"bet something other than a whole number from 1 to {MAX_BET:,}")
    return answers
