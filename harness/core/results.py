"""What a run found. `results.json` holds the same fields under the same names."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from itertools import product
from pathlib import Path
from typing import Any, Literal

from bj_bench.engine import Rules
from bj_bench.players import BUILT_IN

from ..stats.comparison import Comparison
from .absences import Absence
from .calls import ModelFigures
from .faults import Fault
from .flags import DISQUALIFIED, PEEKING
from .limits import Limits
from .metrics import METRICS, LuckMode, Metric
from .money import MoneyFigures
from .season import Season, Status
from .students import Credited

FORMAT = 1

_ALWAYS_STORED = {"out_of_cards", "pot", "max_bet", "cut_card", "reshuffle"}  # these settings
_LEFT_OUT_IF_EMPTY = ("position", "code", "details", "remedy")  # these keys of a fault


def stored_rules(rules: Rules) -> dict[str, Any]:
    """Return the settings to store. Those of other rule sets are left out, so older runs match."""
    stored = _ALWAYS_STORED | rules.settings().keys()
    return {name: value for name, value in asdict(rules).items() if name in stored}


@dataclass(frozen=True)
class Mistakes:
    """A player's mistakes in a sample of a run's decks."""

    share: float  # of its decisions
    cost: float  # in the metric, for each deck
    decisions: int
    decks: int


@dataclass(frozen=True, kw_only=True)
class PlayerResult(Credited):
    name: str
    public_name: str  # with no path or student number in it; others may have the same
    number: int  # its place in the config, from 1
    rank: int  # the best place that it could hold
    worst_rank: int
    decks: int
    rounds: int
    wins: int
    faults: int
    flags: list[str]
    identical_to: list[str]  # the players that made the very same decisions
    played: float  # the metric's mean
    adjusted: float | None  # that mean with luck taken out; None if luck was ignored
    return_per_bet: float | None  # the gain for each unit bet, as played; None with no bets
    ruined: float | None  # the share of games that ended with too little for a bet
    low: float  # `low` and `high` bound the mean that is ranked
    high: float
    fault_reports: list[Fault]
    source: str
    sha256: str
    params: dict[str, Any]
    lockstep: bool
    sandboxed: bool
    output: str | None  # the file in the run's folder with what it printed
    money: MoneyFigures | None = None  # for a ranked player, under rules with bets
    notes: list[str] = field(default_factory=list)  # on how its files were read
    mistakes: Mistakes | None = None  # None if they were not measured
    model: ModelFigures | None = None  # for a language model
    absence: Absence | None = None  # why it did not play, if that was not by a fault

    @property
    def can_forfeit(self) -> bool:
        """Whether it might have a fault on a deck that was not played."""
        return self.sandboxed or self.model is not None

    @property
    def is_built_in(self) -> bool:
        return self.source in BUILT_IN and not self.sandboxed

    @property
    def never_started(self) -> bool:
        kinds = {fault.kind for fault in self.fault_reports}
        failed = "unsupported" in kinds or (self.rounds == 0 and "start" in kinds)
        return failed or self.absence is not None

    @property
    def status(self) -> Status:
        """A comparison counts only if both of its players are `ranked`."""
        if DISQUALIFIED in self.flags or self.absence:
            return "did_not_play" if self.never_started else "disqualified"
        return "peeking" if PEEKING in self.flags else "ranked"

    @property
    def why_unranked(self) -> str | None:
        """The player's status as words to follow its name, or None if it is ranked."""
        if self.absence:
            return "did not play"
        if self.status == "disqualified":
            return f"was disqualified at deck {self.fault_reports[-1].deck:,}"
        return {"did_not_play": "could not start", "peeking": "is flagged for peeking"}.get(
            self.status
        )

    def forfeits(self, decks: Iterable[int]) -> dict[int, Fault | None]:
        """Map each forfeited deck to its fault, or to None if it came after a disqualification."""
        faults = {fault.deck: fault for fault in self.fault_reports}
        last = max(faults, default=0) if DISQUALIFIED in self.flags or self.absence else self.decks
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
    """All that a run found: its players, best first, their comparisons, and its gates."""

    folder: Path
    format: int = FORMAT
    name: str
    config: str  # its path, as it was given; empty if it had no file
    rules: Rules
    seed: str
    versions: dict[str, str]
    decks: dict[str, Any]
    transcripts: int  # how many of the first decks have a transcript
    limits: Limits
    sandbox: list[str]  # the layers around submitted players; empty if there were none
    metric: str
    luck: LuckMode
    ranked_by: Literal["played", "adjusted"]
    until_decided: int | None  # the most decks that it could have played; None for a fixed run
    tie_margin: float
    baseline: str
    players: list[PlayerResult]  # best first, and then those that are not ranked
    comparisons: list[Comparison]  # with the baseline
    pairs: list[Comparison]  # of each player with each below it, tested as a separate family
    gates: list[GateResult]
    warnings: list[str] = field(default_factory=list)
    inline_config: dict[str, Any] | None = None  # the config itself, if it had no file
    confirmation: "Results | None" = None  # the same players on generated decks, after deck files
    season: Season | None = None  # if the run has a history

    @property
    def passed(self) -> bool:
        """Whether every gate passed."""
        return all(gate.passed for gate in self.gates)

    @property
    def unit(self) -> str:
        """What a score is measured in, such as "wins per deck"."""
        return METRICS[self.metric].unit

    @property
    def game_metric(self) -> Metric:
        """The metric in which one game is scored, and the cost of a mistake is given."""
        return METRICS[self.metric].of_a_game

    @property
    def distinct_decks(self) -> int:
        """The number of decks that count as evidence. A repeated deck counts once."""
        count: int = self.decks.get("distinct", self.decks["count"])
        return count

    def as_json(self) -> dict[str, Any]:
        """The contents of `results.json`."""
        data = {key: value for key, value in asdict(self).items() if key != "folder"}
        for entry, player in zip(data["players"], self.players, strict=True):
            entry["status"] = player.status
            for fault, key in product(entry["fault_reports"], _LEFT_OUT_IF_EMPTY):
                if not fault[key]:
                    del fault[key]
        confirmation = self.confirmation and self.confirmation.as_json()
        return data | {"rules": stored_rules(self.rules), "confirmation": confirmation}
