"""The unit of work: one player on one batch of decks."""

import hashlib
import logging
import time
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import Rules, events
from bj_bench.engine.betting import BettingTable
from bj_bench.engine.decks import Decks
from bj_bench.engine.game import open_table
from bj_bench.engine.shuffle import Shuffle
from bj_bench.engine.table import Table
from bj_bench.engine.turn import Sitting
from bj_bench.harness.chart_seat import ChartSeat
from bj_bench.harness.debug_seat import DebugSeat
from bj_bench.harness.entrants import Entrant, built_in_module
from bj_bench.harness.faults import Fault
from bj_bench.harness.limits import Limits, Usage
from bj_bench.harness.luck.measure import Luck, measure
from bj_bench.harness.match import Match
from bj_bench.harness.metrics import WINS, Counts, Metric
from bj_bench.harness.moves import Record
from bj_bench.harness.sandbox.policy import Policy
from bj_bench.harness.seat import Seat, TrustedSeat

log = logging.getLogger(__name__)


class Money(NamedTuple):
    gained: Counts
    staked: Counts


@dataclass(frozen=True)
class Played:
    """How a job's games went, before the fault rule is applied. Each array has a row a deck."""

    wins: NDArray[np.uint16]
    losses: NDArray[np.uint16]
    voids: NDArray[np.uint16]
    faults: list[Fault]
    logs: list[bytes]
    output: bytes
    usage: Usage
    digest: bytes  # of every game's log: equal if and only if the moves were
    record: Record
    money: Money | None
    luck: Luck  # of the first decks, as many as were wanted
    decks: Decks | None = None


@dataclass(frozen=True)
class Job:
    entrant: Entrant
    key: bytes  # of the player's random numbers; the seed itself stays out of workers
    decks: Decks | Shuffle
    first_deck: int
    rules: Rules
    limits: Limits
    policy: Policy | None  # None when no player needs a sandbox
    logs_wanted: int  # for this many of the first decks
    metric: Metric = WINS
    luck_wanted: int = 0  # likewise
    decks_wanted: bool = False  # so that the main process need not shuffle them too

    def __str__(self) -> str:
        last_deck = self.first_deck + len(self.decks) - 1
        return f"{self.entrant.name}, decks {self.first_deck} to {last_deck}"

    def __call__(self) -> Played:
        began = time.monotonic()
        decks = self.decks.ready()
        table = open_table(decks, self.rules)
        with closing(self._seat(decks)) as seat:
            match = Match(
                table,
                seat,
                first_deck=self.first_deck,
                lockstep=self.entrant.lockstep,
                max_faults=self.limits.faults,
            )
            match.play()
        log.info("%s: played in %.3f s", str(self), time.monotonic() - began)
        return Played(
            wins=table.count(events.PLAYER_WINS),
            losses=table.count(events.CROUPIER_WINS),
            voids=table.count(events.NO_WINNER),
            faults=match.faults,
            logs=[table.log(game) for game in range(self.logs_wanted)],
            output=bytes(seat.output),
            usage=seat.usage,
            digest=hashlib.sha256(table.logs.data).digest(),
            record=match.record(),
            money=_money(table),
            luck=self._luck(table, decks),
            decks=decks if self.decks_wanted else None,
        )

    def _luck(self, table: Table, decks: Decks) -> Luck:
        if not (wanted := self.luck_wanted):
            return Luck(np.zeros(0), np.zeros(0))
        return measure(table.logs[:wanted], decks.part(0, wanted), self.rules, self.metric)

    def _seat(self, decks: Decks) -> Seat:
        sitting = Sitting(self.rules, decks.contents(), self.key, self.first_deck)
        submission = self.entrant.submission
        if self.entrant.chart:
            return ChartSeat(self.entrant.chart)
        if submission is None:
            return TrustedSeat(built_in_module(self.entrant.source), self.entrant, sitting)
        if self.entrant.debugged:
            return DebugSeat(self.entrant, sitting)

        # These exist on POSIX only.
        from bj_bench.harness.sandbox.module_seat import ModuleSeat
        from bj_bench.harness.sandbox.program_seat import ProgramSeat

        assert self.policy is not None
        kind = ProgramSeat if submission.program else ModuleSeat
        return kind(self.entrant, sitting, self.limits, self.policy)


def _money(table: Table) -> Money | None:
    if not isinstance(table, BettingTable):
        return None
    return Money(table.pot - table.rules.pot, table.staked)
