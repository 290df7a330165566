"""The player's side of the file that holds the answer sheet and a turn's logs."""

import mmap
import os
from typing import Any

from bj_bench.engine.turn import Turn


class SharedSheet:
    def __init__(self, file: int) -> None:
        self._file = file
        self.entries = mmap.mmap(file, 0)

    def turn(self, columns: tuple[Any, ...]) -> Turn:
        """The turn that came in a request, with its logs."""
        turn = Turn(*columns)
        os.lseek(self._file, len(self.entries), os.SEEK_SET)
        return turn._replace(logs=os.read(self._file, turn.size * turn.log_width))
