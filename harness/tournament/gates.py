"""Conditions that a run must meet, for a build to pass.

An unfinished run stores the `repr` of each gate, so renaming a class or a field needs a migration.
"""

import math
from dataclasses import dataclass, field

from bj_bench.engine.text import counted, listed

from ..core.figures import interval, p_statement, signed
from ..core.flags import DISQUALIFIED
from ..core.metrics import WINS, Metric
from ..core.results import GateResult, PlayerResult
from ..core.standings import Standings
from ..stats import ALPHA
from ..stats.comparison import Comparison
from ..stats.special import special

# A run that may stop early goes on until it would have seen a fault on one deck in 1,000.
DECKS_TO_SEE_FAULTS = math.ceil(math.log(ALPHA) / math.log(1 - 1 / 1000))


@dataclass(frozen=True)
class FaultGate:
    player: str | None  # None: every player
    most: int

    def judge(self, standings: Standings, decks: int) -> GateResult:
        allowed = f"at most {counted(self.most, 'fault')}" if self.most else "no faults"
        gate = f"{self.player or 'every player'} has {allowed}"
        players = [each for each in standings.players.values() if self.player in (None, each.name)]
        if failures := [*filter(None, map(self._failure, players))]:
            return GateResult(gate, False, listed(failures))
        return GateResult(gate, True, _rate_ruled_out(max(each.faults for each in players), decks))

    def is_open(self, standings: Standings, decks: int) -> bool:
        """Tell whether the gate passes so far, but on too few decks to have shown rare faults."""
        return decks < DECKS_TO_SEE_FAULTS and self.judge(standings, decks).passed

    def _failure(self, player: PlayerResult) -> str | None:
        if absence := player.absence:  # an entry that went untried might have had faults
            return f"{player.name} did not play" if self.player or absence.is_excused else None
        if player.faults > self.most and not player.never_started:
            return f"{player.name} had {counted(player.faults, 'fault')}"
        # A disqualified player plays no more, so its count of faults says nothing.
        return f"{player.name} {player.why_unranked}" if DISQUALIFIED in player.flags else None


@dataclass(frozen=True)
class StrengthGate:
    """This gate passes only on evidence, so it fails if there are too few decks to tell."""

    player: str
    other: str
    margin: float | None  # how much worse the player may be; None: it must be better
    metric: Metric = field(default=WINS, repr=False)  # a run stores its metric apart

    def judge(self, standings: Standings, decks: int) -> GateResult:
        gate = f"{self.player} beats {self.other}"
        if self.margin is not None:
            gate = f"{self.player} is no more than {self.margin:g} worse than {self.other}"
        if (found := standings.between(self.player, self.other)) is None:
            sides = (standings.players[name] for name in (self.player, self.other))
            reasons = (f"{each.name} {each.why_unranked}" for each in sides if each.why_unranked)
            return GateResult(gate, False, listed(reasons))

        reason = (
            f"the difference is {signed(found.difference)}, with an interval of "
            f"{interval(found.low, found.high)} ({p_statement(found.p_corrected)})"
        )
        player = standings.players[self.player]
        if self.could_yet_pass(found, player):
            reason = f"too few decks to tell: {reason}"
            if found.low > self._line:
                cost = float(f"{found.allowance:.2g}")
                reason += f", but faults too rare to have shown could cost {cost:,g}"
        return GateResult(gate, self.is_met_by(found, player), reason)

    def is_open(self, standings: Standings, decks: int) -> bool:
        """Tell whether the gate fails so far, but might pass with more decks."""
        found = standings.between(self.player, self.other)
        return found is not None and self.could_yet_pass(found, standings.players[self.player])

    def could_yet_pass(self, found: Comparison, player: PlayerResult | None = None) -> bool:
        hopeless = self.margin is None and found.outcome == "tie"
        return self._line <= found.high and not (hopeless or self.is_met_by(found, player))

    @property
    def _line(self) -> float:
        return -(self.margin or 0)

    def is_met_by(self, found: Comparison, player: PlayerResult | None = None) -> bool:
        if self.margin is not None and player and self.metric.is_money:
            # With money, one forfeit can outweigh a clear lead. Only code and models can forfeit.
            return found.low - (found.allowance if player.can_forfeit else 0) > self._line
        lowest = min(found.low, found.difference - found.allowance)
        return found.outcome == "better" or lowest > self._line


Gate = FaultGate | StrengthGate


def _rate_ruled_out(faults: int, decks: int) -> str:
    """Say what rate of faults the decks rule out, by Clopper and Pearson's one-sided bound."""
    rate = special().betaincinv(faults + 1, decks - faults, 1 - ALPHA) if faults < decks else 1
    if rate > 1 / 2:
        return f"but {counted(decks, 'deck')} can rule out little"
    return f"{decks:,} decks rule out a fault rate above 1 deck in {int(1 / rate):,}"
