"""The seat of a submitted Python module."""

import os
import re
from dataclasses import asdict

from bj_bench.engine.table import Moves
from bj_bench.engine.turn import Turn
from bj_bench.harness.runtime.failures import is_ours
from bj_bench.harness.runtime.protocol import Failure
from bj_bench.harness.sandbox.seat import ConfinedSeat, Watch
from bj_bench.harness.seat import in_shared_call, read_moves, sheet_size


class ModuleSeat(ConfinedSeat):
    _launches = False
    _new_games = False
    _one_by_one = False  # once a call for many games has failed

    def prepare(self, decks_left: int) -> Failure | None:
        self._new_games = True
        return super().prepare(decks_left)

    def _is_unsure(self, turn: Turn) -> bool:
        if self._one_by_one:
            return False
        self._one_by_one = in_shared_call(self._process.read_sheet(sheet_size(turn)), turn)
        return self._one_by_one

    def _confine(self) -> None:
        super()._confine()
        sitting = self._sitting
        self._set_up(
            "sit", asdict(sitting.rules), sitting.contents, sitting.key, sitting.first_deck
        )

    def _load(self, watch: Watch) -> Failure | None:
        path, entrant = str(self._submission.copy), self._entrant
        return self._call(watch, "load", path, entrant.params, entrant.probing)

    def _play(self, turn: Turn, watch: Watch) -> Failure | None:
        new_games, self._new_games = self._new_games, False
        self._process.clear_sheet(sheet_size(turn))
        self._process.post(turn.logs)
        return self._call(watch, "answer", new_games, self._one_by_one, *turn._replace(logs=b""))

    def _moves(self, turn: Turn) -> Moves:
        return read_moves(self._process.read_sheet(sheet_size(turn)), turn)

    def _traceback(self) -> str:
        stack = self._process.interrupt().splitlines()
        return "\n".join(line for line in stack if line and not is_ours(line))

    def _advice(self, failure: Failure) -> str:
        missing = re.search(r"No module named '(\w+)'", failure.message)
        if missing and os.path.isfile(self._submission.original.parent / f"{missing[1]}.py"):
            return "; a player of several files must be submitted as a folder"
        return super()._advice(failure)
