"""What a run found. `results.json` holds the same fields under the same names."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from bj_bench.engine import Rules
from bj_bench.harness.faults import Fault
from bj_bench.harness.limits import Limits

FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class PlayerResult:
    name: str
    decks: int
    rounds: int
    wins: int
    faults: int
    flags: list[str]
    identical_to: list[str]  # the players that made the very same decisions
    played: float  # the metric's mean
    adjusted: float | None  # None: luck was not taken out
    low: float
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


@dataclass(frozen=True, kw_only=True)
class Comparison:
    player: str
    baseline: str
    difference: float
    low: float
    high: float
    p: float
    p_corrected: float
    test: str
    ties: int  # decks on which the two scored the same


@dataclass(frozen=True, kw_only=True)
class Results:
    folder: Path
    format: int = FORMAT
    name: str
    rules: Rules
    seed: str
    versions: dict[str, str]
    decks: dict[str, Any]
    limits: Limits
    sandbox: list[str]  # the layers around submitted players; empty if there were none
    metric: str
    ranked_by: str = "played"
    baseline: str
    players: list[PlayerResult]  # best first
    comparisons: list[Comparison]

    def as_json(self) -> dict[str, Any]:
        """The contents of `results.json`."""
        return {key: value for key, value in asdict(self).items() if key != "folder"}
