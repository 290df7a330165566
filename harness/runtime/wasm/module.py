"""A Python module in the guest, behind the methods of `ModuleHost`."""

import struct
import time
from collections.abc import Callable
from typing import Any

from bj_bench.engine.turn import Turn

from ..exceptions import FaultError
from ..protocol import QUESTIONS, SHARED_CALL, SHEET_WIDTH, AnswerSheet, guest_path
from .instance import GuestInstance

_SECONDS_FOR_A_PART = 0.01  # so that the worker sees progress, and a call's own cost is small
_MOST_BYTES = 2**20  # of logs in one part


class WasmModule:
    """Relays requests to the guest, which cannot share memory and so cannot write on the sheet.

    It is given each turn in parts, and the moves are copied over after each. If it hangs or
    crashes, only the part is known. The games are then played again `one_by_one`, to find the deck.
    """

    def __init__(self, guest: GuestInstance, forget_the_stack: Callable[[], None]) -> None:
        self._guest, self._forget_the_stack = guest, forget_the_stack
        self._games_in_a_part = 1

    def begin_batch(self, *details: Any) -> None:
        self._guest.tell("begin_batch", *details)

    def load(self, path: str, inner: str, working_directory: str, *rest: Any) -> bytes:
        place = guest_path(path), inner.replace("\\", "/"), guest_path(working_directory)
        answered, cause = self._guest.ask("load_player", *place, *rest)
        if cause:
            raise FaultError(cause)
        return answered.ljust(len(QUESTIONS), b"\0")

    def answer(self, new_games: bool, one_by_one: bool, turn: Turn, sheet: AnswerSheet) -> None:
        width, entry = (SHEET_WIDTH, "i") if turn.is_for_bets else (1, "b")
        start, most = 0, 1 if one_by_one else _MOST_BYTES // (turn.log_width + 1)
        while start < turn.size:
            part = turn.part(start, start + max(1, min(self._games_in_a_part, most)))
            offset, size = start * width, part.size * width
            if not one_by_one:
                struct.pack_into(entry, sheet, offset, SHARED_CALL)
            self._forget_the_stack()
            began = time.perf_counter()
            moves, cause = self._guest.ask("answer_part", new_games, one_by_one, size, *part)
            self._pace(part.size, time.perf_counter() - began)
            sheet[offset : offset + size] = moves[:size].ljust(size, b"\0")
            if cause:
                raise FaultError(cause)
            start, new_games = start + part.size, False

    def _pace(self, games: int, seconds: float) -> None:
        fitting = int(games * _SECONDS_FOR_A_PART / seconds)
        self._games_in_a_part = min(fitting, max(self._games_in_a_part, 4 * games))
