"""One player's score, kept batch by batch in deck order under the fault rule."""

import hashlib
from dataclasses import dataclass

import numpy as np

from bj_bench.engine import transcript
from bj_bench.engine.arrays import Counts
from bj_bench.engine.events import finished_rounds
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.moves import MoveRecord
from bj_bench.engine.rulesets.outcome import Money
from bj_bench.engine.rulesets.registry import rule_set

from ..core.faults import Fault, disqualifying
from ..core.flags import DISQUALIFIED
from ..core.limits import MAX_OUTPUT, Usage
from ..core.metrics import ADJUSTED_SCALE, LuckMode
from ..entrants.entrant import Entrant
from ..jobs.job import Job, JobResult
from ..jobs.probe import ProbeResult
from ..stats.peeking import PeekingTest
from ..stats.sample import Sample


@dataclass(frozen=True)
class BatchScores:
    """What counts for one player on one batch. Each array has a row a deck."""

    rounds: Counts
    wins: Counts
    played: Counts
    adjusted: Counts | None  # in whole numbers of one over `ADJUSTED_SCALE`
    ranked: Counts  # one of those two
    forfeits: dict[int, str]  # a row, and the kind of fault that forfeited it
    transcripts: list[str]
    record: MoveRecord | None  # None if the player was already disqualified


class ScoreKeeper:
    def __init__(self, entrant: Entrant, probe: ProbeResult, luck: LuckMode | None) -> None:
        self.entrant = entrant
        self.probe = probe
        self.rounds = 0
        self.wins = 0
        self.played, self.adjusted = Sample(), Sample(ADJUSTED_SCALE)
        self.ranked = self.adjusted if luck == "remove" else self.played
        self.luck = PeekingTest()
        self.faults: list[Fault] = []
        self.disqualified_by: Fault | None = None
        self.output = bytearray()
        self.usage = Usage()
        self.staked = 0
        self.ruins = 0
        self.moves_hash = hashlib.sha256()
        self._adjusts = luck in ("remove", "show")

    def add(self, job: Job, result: JobResult | None) -> BatchScores:
        """Count the next batch. `result` is None if the player was already disqualified."""
        size, result = len(job.decks), None if self.disqualified_by else result
        rounds, wins, score = np.zeros((3, size), np.intp)
        faults: dict[int, Fault] = {}
        counted = 0  # the decks before disqualification took effect
        if result:
            faults, counted = self._accept_faults(job, result.faults)
            rounds[:counted], wins[:] = result.outcome.rounds()[:counted], result.outcome.wins
            score = result.outcome.score(job.metric.name)
            self.output += result.output[: MAX_OUTPUT - len(self.output)]
            self.usage.add(result.usage)
            self.moves_hash.update(result.digest)
            self.luck.add(result.luck.total[:counted], result.luck.spread[:counted])

        forfeits = {row: fault.kind for row, fault in faults.items()}
        forfeits |= dict.fromkeys(range(counted, size), DISQUALIFIED)
        if rows := list(forfeits):
            bounds = rule_set(job.rules).score_bounds(job.decks.sizes(), job.rules, job.metric.name)
            wins[rows], score[rows] = 0, bounds.worst[rows]
        if job.metric.is_money:
            self._count_money(score, job.rules.pot, result.outcome.money if result else None, rows)
        self.rounds += int(rounds.sum())
        self.wins += int(wins.sum())
        self.played.add(score)
        adjusted = self._adjust(score, result, rows) if self._adjusts else None

        logs = result.logs[:counted] if result else []
        transcripts = [self._game(job, log, faults.get(row)) for row, log in enumerate(logs)]
        not_played = transcript(self.entrant.label, [], forfeit=DISQUALIFIED)
        transcripts += [not_played] * (job.logs_wanted - len(logs))
        ranked = score if adjusted is None or self.ranked is self.played else adjusted
        record = result.record if result else None
        return BatchScores(rounds, wins, score, adjusted, ranked, forfeits, transcripts, record)

    def _count_money(
        self, score: Counts, pot: int, money: Money | None, forfeited: list[int]
    ) -> None:
        """What a forfeit costs counts as bet and lost."""
        staked = money.staked.copy() if money else np.zeros_like(score)
        staked[forfeited] = -score[forfeited]
        self.staked += int(staked.sum())
        self.ruins += int(np.count_nonzero(pot + score < CHIP))

    def _adjust(self, score: Counts, result: JobResult | None, forfeited: list[int]) -> Counts:
        """Take the luck out. A forfeited deck keeps the worst score."""
        luck = np.rint(result.luck.total * ADJUSTED_SCALE) if result else np.zeros(len(score))
        luck[forfeited] = 0
        adjusted = score * ADJUSTED_SCALE - luck.astype(np.intp)
        self.adjusted.add(adjusted)
        return adjusted

    def _accept_faults(self, job: Job, new: list[Fault]) -> tuple[dict[int, Fault], int]:
        """Take in the faults up to a disqualifying one. Return them by row, and the rows' end."""
        self.disqualified_by = disqualifying(self.faults + new, job.limits.faults)
        end = len(job.decks)
        if self.disqualified_by:
            end = self.disqualified_by.deck - job.first_deck + 1
        by_row = {fault.deck - job.first_deck: fault for fault in sorted(new)}
        accepted = {row: fault for row, fault in by_row.items() if row < end}
        self.faults += accepted.values()
        return accepted, end

    def _game(self, job: Job, log: bytes, fault: Fault | None) -> str:
        reason = f"fault in round {fault.round} ({fault.kind})" if fault else None
        return transcript(
            self.entrant.label, finished_rounds(log), forfeit=reason, pot=job.rules.pot
        )
