"""The player's side of the file that holds the answer sheet and a turn's largest columns."""

import mmap
import os
from typing import Any

from bj_bench.engine.turn import Turn

from .protocol import SHARED_COLUMNS


class SharedSheet:
    def __init__(self, file: int) -> None:
        self._file = file
        self.entries = mmap.mmap(file, 0)

    def turn(self, columns: tuple[Any, ...]) -> Turn:
        """Complete a request's turn with the columns that lie in the shared file."""
        turn = Turn(*columns)
        os.lseek(self._file, len(self.entries), os.SEEK_SET)
        shared: dict[str, Any] = {
            name: os.read(self._file, getattr(turn, name)) for name in SHARED_COLUMNS
        }
        return turn._replace(**shared)
