"""Conditions that a run must meet, for a build to pass.

An unfinished run stores the `repr` of each gate, so renaming a class or a field needs a migration.
"""

from dataclasses import dataclass, replace

from bj_bench.engine.text import counted, listed

from ..core.figures import interval, p_statement, signed
from ..core.flags import PEEKING
from ..core.results import GateResult, PlayerResult
from ..stats.comparison import Comparison


@dataclass(frozen=True)
class FaultGate:
    player: str | None  # None: every player
    most: int

    def judge(self, players: list[PlayerResult], _: list[Comparison]) -> GateResult:
        allowed = f"at most {counted(self.most, 'fault')}" if self.most else "no faults"
        gate = f"{self.player or 'every player'} has {allowed}"
        over = [
            f"{each.name} could not start"
            if each.never_started
            else f"{each.name} had {counted(each.faults, 'fault')}"
            for each in players
            if self.player in (None, each.name) and (each.faults > self.most or each.never_started)
        ]
        return GateResult(gate, not over, listed(over) if over else "")


@dataclass(frozen=True)
class StrengthGate:
    """It passes only on evidence: too few decks fail it."""

    player: str
    other: str
    margin: float | None  # how much worse the player may be; None: it must be better

    def judge(self, players: list[PlayerResult], comparisons: list[Comparison]) -> GateResult:
        gate = f"{self.player} beats {self.other}"
        if self.margin is not None:
            gate = f"{self.player} is no more than {self.margin:g} worse than {self.other}"
        if any(each.name == self.player and PEEKING in each.flags for each in players):
            return GateResult(gate, False, f"{self.player} is flagged for peeking")

        found = self._comparison(comparisons)
        reason = (
            f"the difference is {signed(found.difference)}, with an interval of "
            f"{interval(found.low, found.high)} ({p_statement(found.p_corrected)})"
        )
        if self.is_open(comparisons):
            reason = f"too few decks to tell: {reason}"
        return GateResult(gate, found.low > self._line, reason)

    def is_open(self, comparisons: list[Comparison]) -> bool:
        """Whether more decks might still pass it."""
        found = self._comparison(comparisons)
        hopeless = self.margin is None and found.outcome == "tie"
        return found.low <= self._line <= found.high and not hopeless

    @property
    def _line(self) -> float:
        return -(self.margin or 0)

    def _comparison(self, comparisons: list[Comparison]) -> Comparison:
        """The first that is of these two, seen from the player's side."""
        pair = {self.player, self.other}
        found = next(each for each in comparisons if {each.player, each.baseline} == pair)
        if found.player == self.player:
            return found
        return replace(found, difference=-found.difference, low=-found.high, high=-found.low)


Gate = FaultGate | StrengthGate
