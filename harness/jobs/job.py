"""The unit of work: one entrant on one batch of decks."""

import hashlib
import logging
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.shuffle import Shuffle
from bj_bench.engine.game import open_table
from bj_bench.engine.luck.tracker import Luck
from bj_bench.engine.rulesets.moves import MoveRecord
from bj_bench.engine.rulesets.outcome import Outcome
from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.rulesets.table import Table
from bj_bench.engine.text import printable
from bj_bench.engine.turn import BatchInfo

from ..core.calls import Call
from ..core.faults import Fault
from ..core.limits import DEFAULT_LIMITS, Limits, Usage
from ..core.metrics import WINS, Metric
from ..entrants.entrant import Entrant
from ..sandbox.interface import Sandbox
from ..seats.registry import seat_for
from ..seats.seat import PlayMode, SeatContext
from .game_loop import GameLoop

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class JobResult:
    """How a job's games went, before the fault rule is applied."""

    outcome: Outcome
    faults: list[Fault]
    logs: list[bytes]
    output: bytes
    usage: Usage
    digest: bytes  # of every game's log: equal if and only if the moves were
    record: MoveRecord
    luck: Luck  # of the first decks, as many as were wanted
    contested: int = 0  # its decisions on which players often differ; counted only up to a limit
    decks: Decks | None = None
    calls: Sequence[Call] = ()  # of a language model, on the decks that count
    notes: Sequence[str] = ()  # on how the player was loaded


@dataclass(frozen=True)
class Job:
    entrant: Entrant
    decks: Decks | Shuffle
    rules: Rules
    key: bytes = b""  # of the player's random numbers; the seed itself stays out of workers
    first_deck: int = 1
    mode: PlayMode = field(default_factory=PlayMode)
    limits: Limits = DEFAULT_LIMITS
    sandbox: Sandbox | None = None  # None when no player needs one
    metric: Metric = WINS
    logs_wanted: int = 0  # how many of the first decks' logs to return
    luck_wanted: int = 0  # for how many of the first decks to measure the luck
    decks_wanted: bool = False  # so that the main process need not shuffle them too

    def __str__(self) -> str:
        last_deck = self.first_deck + len(self.decks) - 1
        return f"{printable(self.entrant.name)}, decks {self.first_deck} to {last_deck}"

    def __call__(self) -> JobResult:
        began = time.monotonic()
        decks = self.decks.ready()
        table = open_table(decks, self.rules)
        batch = BatchInfo(self.rules, decks.contents(), self.key, self.first_deck)
        context = SeatContext(batch, self.entrant.params, self.mode, self.limits, self.sandbox)
        with closing(seat_for(self.entrant.player, context)) as seat:
            loop = GameLoop(
                table,
                seat,
                first_deck=self.first_deck,
                lockstep=self.mode.lockstep,
                limits=self.limits,
            )
            loop.play()
        log.info("%s: played in %.3f s", str(self), time.monotonic() - began)
        outcome, digest = table.outcome(), hashlib.sha256(table.logs.data).digest()
        logs = [table.log(game) for game in range(self.logs_wanted)]
        if self.luck_wanted:
            loop.restore_forfeited_games()
        return JobResult(
            outcome=outcome,
            faults=loop.faults,
            logs=logs,
            output=bytes(seat.output),
            usage=seat.usage,
            digest=digest,
            record=loop.record(),
            luck=self.luck_of(table, decks),
            contested=loop.contested,
            decks=decks if self.decks_wanted else None,
            notes=seat.notes,
        )

    def luck_of(self, table: Table, decks: Decks) -> Luck:
        if not (wanted := self.luck_wanted):
            return Luck(np.zeros(0), np.zeros(0))
        model = rule_set(self.rules).luck
        return model.measure(
            table.logs[:wanted], decks.part(0, wanted), self.rules, self.metric.name
        )
