"""Serving the worker's requests about a Python module."""

import gc
import os
from typing import Any

from bj_bench.engine.rules import Rules
from bj_bench.engine.turn import BatchInfo, Turn

from .decider import Decider
from .loader import forget_submission, import_submission
from .protocol import QUESTIONS, AnswerSheet
from .seeding import GlobalGenerators


class ModuleHost:
    """Each public method serves the request of the same name."""

    _batch: BatchInfo
    _decider: Decider

    def __init__(self) -> None:
        self._generators = GlobalGenerators()

    def begin_batch(
        self, rules: dict[str, Any], contents: bytes, key: bytes, first_deck: int
    ) -> None:
        self._generators.seed(b"%b:batch:%d" % (key, first_deck))
        self._batch = BatchInfo(Rules(**rules), contents, key, first_deck)

    def load(
        self,
        path: str,
        inner: str,
        working_directory: str,
        params: dict[str, Any],
        steady_random: bool,
    ) -> bytes:
        """Import the player. Return a byte for each of `QUESTIONS`, and then lines of notes."""
        # A module's functions and classes refer back to it, so only the collector can free it.
        if vars(self).pop("_decider", None):
            forget_submission(path)
            gc.collect()
        gc.freeze()  # what is left stays, so the next collection need not look at it
        if steady_random:
            self._generators.seed(0)
        os.chdir(working_directory)
        module, notes = import_submission(path, inner)
        self._decider = Decider(module, params, self._batch)
        if steady_random:
            self._decider.reseed_for_each_position(self._generators.seed)
        answered = bytes(question in self._decider.questions for question in QUESTIONS)
        return answered + "\n".join(notes).encode(errors="replace")

    def answer(self, new_games: bool, one_by_one: bool, turn: Turn, sheet: AnswerSheet) -> None:
        if new_games:
            self._decider.forget_games()
        self._decider.answer(turn, sheet, one_by_one=one_by_one)
