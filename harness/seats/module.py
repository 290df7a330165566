"""The seat of a submitted Python module."""

from dataclasses import asdict
from itertools import compress
from pathlib import Path
from typing import Any

from bj_bench.engine.rulesets.table import Moves
from bj_bench.engine.turn import Turn

from ..core.secrets import redacted
from ..entrants.kinds import Module
from ..runtime.exceptions import is_ours
from ..runtime.loader import working_directory
from ..runtime.protocol import NOTED, QUESTIONS, SHARED_COLUMNS, FaultCause
from ..sandbox.budget import TimeCheck
from .advice import presented_notes
from .confined import ConfinedSeat
from .seat import SeatContext
from .sheet import in_shared_call, read_moves, sheet_size


class ModuleSeat(ConfinedSeat):
    _launches = False
    _new_games = False
    _one_by_one = False  # set once a call for many games has failed

    def __init__(self, player: Module, context: SeatContext) -> None:
        super().__init__(player, context)
        self._inner = player.inner

    def prepare(self, decks_left: int) -> FaultCause | None:
        self._new_games = True
        return super().prepare(decks_left)

    def _failed_in_shared_call(self, turn: Turn) -> bool:
        if self._one_by_one:
            return False
        sheet = self._process.read_sheet(sheet_size(turn))
        self._one_by_one = in_shared_call(sheet, turn, self._context.batch.rules)
        return self._one_by_one

    def _spawn(self) -> None:
        super()._spawn()
        batch = self._context.batch
        details = asdict(batch.rules), batch.contents, batch.key, batch.first_deck
        self._process.set_up("begin_batch", *details)

    def _load(self, check: TimeCheck) -> FaultCause | None:
        path, context = str(self._submission.copy), self._context
        folder = self._process.workspace.mirror_of(Path(working_directory(path, self._inner)))
        place = path, self._inner, str(folder)
        options = context.params, context.mode.steady_random
        if cause := self._process.call(check, "load", *place, *options):
            if cause.code != NOTED:
                return cause
            if not self._turns:  # after that, it could put cards that it has seen in them
                lines = redacted(cause.traceback, self._variables).splitlines()
                self.notes = presented_notes(lines, self._submission)
        self.questions = {"decide", *compress(QUESTIONS, self._process.read_sheet(len(QUESTIONS)))}
        return None

    def _play(self, turn: Turn, check: TimeCheck) -> FaultCause | None:
        new_games, self._new_games = self._new_games, False
        shared = {name: getattr(turn, name) for name in SHARED_COLUMNS}
        self._process.prepare_sheet(sheet_size(turn), shared.values())
        lengths: dict[str, Any] = {name: len(column) for name, column in shared.items()}
        columns = turn._replace(**lengths)
        return self._process.call(check, "answer", new_games, self._one_by_one, *columns)

    def _moves(self, turn: Turn) -> Moves:
        return read_moves(
            self._process.read_sheet(sheet_size(turn)), turn, self._context.batch.rules
        )

    def _traceback(self) -> str:
        stack = self._process.interrupt().splitlines()
        return "\n".join(line for line in stack if line and not is_ours(line))
