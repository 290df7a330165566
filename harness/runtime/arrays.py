"""Asking a player that answers for many games in one call, with NumPy arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.actions import BLANK, HIT, STAND, code_of
from bj_bench.engine.rules import MAX_BET
from bj_bench.engine.specs import RuleSpec
from bj_bench.engine.text import alternatives
from bj_bench.engine.turn import BatchInfo, Turn
from bj_bench.engine.view_arrays import ViewArrays

from .exceptions import MisuseError
from .protocol import SHARED_CALL, AnswerSheet

ROWS_AT_ONCE = 8192  # each call has the time limit of one decision


def answer_in_batches(
    method: Callable[[ViewArrays], Any],
    fallback: Callable[[Turn, memoryview], None] | None,
    batch: BatchInfo,
    turn: Turn,
    sheet: AnswerSheet,
    *,
    one_by_one: bool,
) -> None:
    """`fallback` answers, one view at a time, the turns for which `method` is `NotImplemented`."""
    rows = 1 if one_by_one else ROWS_AT_ONCE
    entries = np.frombuffer(sheet, np.int32 if turn.is_for_bets else np.int8)
    for start in range(0, turn.size, rows):
        views = ViewArrays(batch, part := turn.part(start, start + rows))
        if len(views) > 1:
            entries[start] = SHARED_CALL
        answers = method(views)
        if answers is NotImplemented and fallback:
            entries[start] = BLANK
            fallback(part, entries[start:].view(np.uint8).data)
            continue
        answers = np.asarray(answers)
        answers = np.array(answers.tolist()) if answers.dtype == object else answers
        if answers.shape != (len(views),):
            raise MisuseError(f"answered {len(views)} views with an array of shape {answers.shape}")
        moves = _bets(answers) if turn.is_for_bets else _actions(answers, batch.rules.spec)
        entries[start : start + len(views)] = moves


def _actions(answers: NDArray[Any], spec: RuleSpec) -> NDArray[Any]:
    if answers.dtype == np.bool_:
        return answers.view(np.int8) * (HIT - STAND) + STAND
    meanings, moves = spec.answers, np.full(len(answers), BLANK)
    # A whole array has few different answers, so each is looked up once.
    while (blanks := np.flatnonzero(moves == BLANK)).size:
        if (code := code_of(answer := answers[blanks[0]], meanings)) is None:
            allowed = f"True or False, {alternatives(spec.actions)}"
            raise MisuseError(f"answered with something other than {allowed}")
        moves[answers == answer] = moves[blanks[0]] = code
    return moves


def _bets(answers: NDArray[Any]) -> NDArray[Any]:
    is_numeric = answers.dtype.kind in "iuf"
    if not (is_numeric and ((answers > 0) & (answers <= MAX_BET) & (answers % 1 == 0)).all()):
        raise MisuseError(f"bet something other than a whole number from 1 to {MAX_BET:,}")
    return answers
