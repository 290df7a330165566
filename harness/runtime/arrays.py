"""Asking a player that answers for many games in one call, with NumPy arrays."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine.actions import BLANK, INSURANCE_ANSWERS, code_of
from bj_bench.engine.rules import MAX_BET
from bj_bench.engine.text import alternatives
from bj_bench.engine.turn import BatchInfo, Turn
from bj_bench.engine.view import views as single_views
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
    """Fill the sheet from `method`. Where that returns `NotImplemented`, `fallback` answers."""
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
            problem = f"answered {len(views)} views with an array of shape {answers.shape}"
            raise MisuseError("bad_answer", problem)
        entries[start : start + len(views)] = _moves(answers, batch, part)


def _moves(answers: NDArray[Any], batch: BatchInfo, turn: Turn) -> NDArray[Any]:
    if turn.is_for_bets:
        return _bets(answers)
    is_insurance = turn.question == "insure"
    codes = _codes(answers, INSURANCE_ANSWERS if is_insurance else batch.rules.spec.answers)
    if codes.all():
        return codes
    if is_insurance:
        raise MisuseError("bad_answer", "answered something other than True or False to insurance")
    row = int(codes.argmin())
    (view,) = single_views(batch, turn.part(row, row + 1))
    allowed = f"True or False, {alternatives(view.actions)}"
    raise MisuseError("bad_answer", f"answered with something other than {allowed}")


def _codes(answers: NDArray[Any], meanings: Mapping[Any, int]) -> NDArray[Any]:
    """Turn answers into move codes. The first bad answer stays blank, and later ones may too."""
    if answers.dtype == np.bool_:
        return answers.view(np.int8) * (meanings[True] - meanings[False]) + meanings[False]
    codes = np.full(len(answers), BLANK)
    # A whole array has few different answers, so each is looked up once.
    while (blanks := np.flatnonzero(codes == BLANK)).size:
        if (code := code_of(answer := answers[blanks[0]], meanings)) is None:
            break
        codes[answers == answer] = codes[blanks[0]] = code
    return codes


def _bets(answers: NDArray[Any]) -> NDArray[Any]:
    is_numeric = answers.dtype.kind in "iuf"
    if not (is_numeric and ((answers > 0) & (answers <= MAX_BET) & (answers % 1 == 0)).all()):
        problem = f"bet something other than a whole number from 1 to {MAX_BET:,}"
        raise MisuseError("bad_answer", problem)
    return answers
