"""One player's score, kept batch by batch in deck order under the fault rule."""

import hashlib
from dataclasses import dataclass

import numpy as np

from bj_bench.engine import transcript
from bj_bench.engine.events import finished_rounds
from bj_bench.engine.rules import CHIP
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.faults import Fault, disqualifying
from bj_bench.harness.flags import DISQUALIFIED
from bj_bench.harness.jobs import Job, Played
from bj_bench.harness.limits import MAX_OUTPUT, Usage
from bj_bench.harness.luck import ADJUSTED_SCALE, LuckMode
from bj_bench.harness.metrics import Counts
from bj_bench.harness.moves import Record
from bj_bench.harness.stats.peeking import LuckWatch
from bj_bench.harness.stats.sample import Sample


@dataclass(frozen=True)
class Scores:
    """What counts for one player on one batch. Each array has a row a deck."""

    rounds: Counts
    wins: Counts
    played: Counts
    adjusted: Counts | None  # in whole numbers of one over `ADJUSTED_SCALE`
    ranked: Counts  # one of those two
    forfeits: dict[int, str]  # a row, and the kind of fault that forfeited it
    transcripts: list[str]
    record: Record | None  # None if the player was already disqualified


class Standing:
    def __init__(self, entrant: Entrant, luck: LuckMode | None) -> None:
        self.entrant = entrant
        self.rounds = 0
        self.wins = 0
        self.played, self.adjusted = Sample(), Sample(ADJUSTED_SCALE)
        self.ranked = self.adjusted if luck == "remove" else self.played
        self.luck = LuckWatch()
        self.faults: list[Fault] = []
        self.disqualified_by: Fault | None = None
        self.output = bytearray()
        self.usage = Usage()
        self.staked = 0
        self.ruins = 0
        self.fingerprint = hashlib.sha256()
        self._adjusts = luck in ("remove", "show")

    def add(self, job: Job, played: Played | None) -> Scores:
        """Count the next batch. `played` is None if the player was already disqualified."""
        size = len(job.decks)
        wins, losses, voids = counts = np.zeros((3, size), np.intp)
        faults: dict[int, Fault] = {}
        counted = 0  # the decks before disqualification took effect
        if played := None if self.disqualified_by else played:
            faults, counted = self._accept_faults(job, played.faults)
            counts[:, :counted] = np.array([played.wins, played.losses, played.voids])[:, :counted]
            self.output += played.output[: MAX_OUTPUT - len(self.output)]
            self.usage.add(played.usage)
            self.fingerprint.update(played.digest)
            self.luck.add(played.luck.total[:counted], played.luck.spread[:counted])

        forfeits = {row: fault.kind for row, fault in faults.items()}
        forfeits |= dict.fromkeys(range(counted, size), DISQUALIFIED)
        rounds, score = wins + losses + voids, job.metric.score(wins, losses)
        if played and played.money:
            score = played.money.gained.copy()
        if rows := list(forfeits):
            wins[rows], score[rows] = 0, job.metric.worst(job.decks.sizes()[rows], job.rules)
        if job.rules.betting:
            self._count_money(job.rules.pot + score, played, -score[rows], rows)
        self.rounds += int(rounds.sum())
        self.wins += int(wins.sum())
        self.played.add(score)
        adjusted = self._adjust(score, played, rows) if self._adjusts else None

        logs = played.logs[:counted] if played else []
        transcripts = [self._game(job, log, faults.get(row)) for row, log in enumerate(logs)]
        not_played = transcript(self.entrant.label, [], forfeit=DISQUALIFIED)
        transcripts += [not_played] * (job.logs_wanted - len(logs))
        ranked = score if adjusted is None or self.ranked is self.played else adjusted
        record = played.record if played else None
        return Scores(rounds, wins, score, adjusted, ranked, forfeits, transcripts, record)

    def _count_money(
        self, pots: Counts, played: Played | None, forfeits: Counts, forfeited: list[int]
    ) -> None:
        """What a forfeit costs counts as bet and lost."""
        staked = played.money.staked.copy() if played and played.money else np.zeros_like(pots)
        staked[forfeited] = forfeits
        self.staked += int(staked.sum())
        self.ruins += int(np.count_nonzero(pots < CHIP))

    def _adjust(self, score: Counts, played: Played | None, forfeited: list[int]) -> Counts:
        """Take the luck out. A forfeited deck keeps the worst score."""
        luck = np.rint(played.luck.total * ADJUSTED_SCALE) if played else np.zeros(len(score))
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
