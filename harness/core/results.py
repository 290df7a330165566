"""What a run found. `results.json` holds the same fields under the same names."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from bj_bench.engine import Rules

from ..stats.comparison import Comparison
from .faults import Fault
from .flags import DISQUALIFIED
from .limits import Limits
from .metrics import LuckMode

FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class PlayerResult:
    name: str
    number: int  # its place in the config, from 1
    rank: int  # the best place that it could hold, and the worst
    worst_rank: int
    decks: int
    rounds: int
    wins: int
    faults: int
    flags: list[str]
    identical_to: list[str]  # the players that made the very same decisions
    played: float  # the metric's mean
    adjusted: float | None  # the same with luck taken out; None if luck was ignored
    return_per_bet: float | None  # the gain for each unit bet, as played; None with no bets
    ruined: float | None  # the share of games that ended with too little for a bet
    low: float  # of the mean that is ranked
    high: float
    fault_reports: list[Fault]
    source: str
    sha256: str
    params: dict[str, Any]
    lockstep: bool
    sandboxed: bool
    output: str | None  # the file in the run's folder with what it printed

    @property
    def never_started(self) -> bool:
        return self.rounds == 0 and any(fault.kind == "start" for fault in self.fault_reports)

    def forfeits(self, decks: Iterable[int]) -> dict[int, Fault | None]:
        """Those of the decks that it forfeited, each with its fault; None once it was out."""
        faults = {fault.deck: fault for fault in self.fault_reports}
        last = max(faults, default=0) if DISQUALIFIED in self.flags else self.decks
        return {deck: faults.get(deck) for deck in decks if deck in faults or deck > last}


@dataclass(frozen=True)
class GateResult:
    gate: str  # what had to hold
    passed: bool
    reason: str

    @property
    def statement(self) -> str:
        return f"{self.gate}: {self.reason}" if self.reason else self.gate


@dataclass(frozen=True, kw_only=True)
class Results:
    folder: Path
    format: int = FORMAT
    name: str
    config: str  # its path, as it was given
    rules: Rules
    seed: str
    versions: dict[str, str]
    decks: dict[str, Any]
    transcripts: int  # were kept for so many of the first decks
    limits: Limits
    sandbox: list[str]  # the layers around submitted players; empty if there were none
    metric: str
    luck: LuckMode
    ranked_by: Literal["played", "adjusted"]
    until_decided: int | None  # the most decks that it could have played; None for a fixed run
    tie_margin: float
    baseline: str
    players: list[PlayerResult]  # best first
    comparisons: list[Comparison]  # with the baseline
    pairs: list[Comparison]  # of each player with each below it: a family apart
    gates: list[GateResult]

    @property
    def passed(self) -> bool:
        """Whether every gate did."""
        return all(gate.passed for gate in self.gates)

    def as_json(self) -> dict[str, Any]:
        """The contents of `results.json`."""
        return {key: value for key, value in asdict(self).items() if key != "folder"}
