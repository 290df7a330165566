"""Reading an answer sheet, as `runtime.protocol` describes it."""

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.actions import INSURANCE_ANSWERS
from bj_bench.engine.rulesets.table import Moves
from bj_bench.engine.turn import Turn

from ..runtime.protocol import SHARED_CALL, SHEET_WIDTH


def sheet_size(turn: Turn) -> int:
    return turn.size * (SHEET_WIDTH if turn.is_for_bets else 1)


def read_moves(sheet: bytes, turn: Turn, rules: Rules) -> Moves:
    if not turn.is_for_bets:
        codes = INSURANCE_ANSWERS if turn.question == "insure" else rules.spec.codes
        return np.frombuffer(sheet.removesuffix(sheet.lstrip(bytes(codes.values()))), np.uint8)
    bets = np.frombuffer(sheet, np.int32)
    return bets if (bets > 0).all() else bets[: np.argmin(bets > 0)]


def in_shared_call(sheet: bytes, turn: Turn, rules: Rules) -> bool:
    entries = np.frombuffer(sheet, np.int32 if turn.is_for_bets else np.int8)
    return SHARED_CALL in entries[len(read_moves(sheet, turn, rules)) :][:1]
