"""One player's score, kept batch by batch in deck order under the fault rule."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np

from bj_bench.engine import transcript
from bj_bench.engine.arrays import Counts, Integers, Mask
from bj_bench.engine.history import finished_rounds
from bj_bench.engine.rulesets.outcome import Outcome
from bj_bench.engine.rulesets.registry import rule_set

from ..core.absences import Absence
from ..core.calls import ModelFigures
from ..core.faults import Fault, FaultRule
from ..core.flags import DISQUALIFIED
from ..core.limits import MAX_OUTPUT, Usage
from ..core.metrics import ADJUSTED_SCALE
from ..entrants.entrant import Entrant
from ..entrants.model import Model
from ..jobs.game_loop import ENOUGH_CONTESTED
from ..jobs.job import Job, JobResult
from ..jobs.probe import ProbeResult
from ..stats.desirability import DesirabilitySums
from ..stats.peeking import PeekingTest
from ..stats.sample import Sample
from ..stats.widened import Stakes
from .lead import Ranked
from .money import MoneyKeeper, desirability_terms
from .plan import Plan

_MOST_TRACEBACKS = 100  # later faults are kept without a traceback


@dataclass(frozen=True)
class BatchScores:
    """These are one player's scores on one batch, with a row for each deck.

    All players' scores are held until the batch ends, so the arrays use the smallest integer type.
    """

    rounds: Integers
    wins: Integers
    played: Integers  # in whole numbers of one over the plan's `played_scale`
    adjusted: Integers | None  # in whole numbers of one over `ADJUSTED_SCALE`
    ranked: Ranked  # from `played` or `adjusted`, without the decks that repeat an earlier one
    faults: dict[int, str]  # a row, and the kind of fault that forfeited it
    disqualified_from: int  # the first row lost to disqualification, or the number of rows
    transcripts: list[str]
    why_out: str = DISQUALIFIED  # the word for the rows from `disqualified_from` on

    def is_forfeited(self, row: int) -> bool:
        return row in self.faults or row >= self.disqualified_from


class _Score:
    """A player's figure in the plan's metric, from scores in whole numbers of `1 / scale`."""

    def __init__(self, plan: Plan, scale: int) -> None:
        self._scores = Sample(scale)
        self._sums = None if plan.metric.is_per_deck else DesirabilitySums(plan.game_limits())

    def add(self, scores: Integers, outcome: Outcome | None, is_new: Mask) -> Ranked:
        """Add the decks that repeat no earlier one, and return them as they are compared."""
        if not self._sums:
            self._scores.add(new := scores if is_new.all() else scores[is_new])
            return new
        self._sums.add(terms := desirability_terms(scores / self._scores.scale, outcome)[:, is_new])
        return terms

    def sample(self) -> Sample:
        return self._sums.sample() if self._sums else self._scores


class ScoreKeeper:
    def __init__(self, entrant: Entrant, probe: ProbeResult, plan: Plan) -> None:
        self.entrant = entrant
        self.probe = probe
        self.rounds = 0
        self.wins = 0
        self.played, self.adjusted = _Score(plan, plan.played_scale), _Score(plan, ADJUSTED_SCALE)
        self.ranked = self.adjusted if plan.luck == "remove" else self.played
        self.luck = PeekingTest()
        self.faults: list[Fault] = []
        self.disqualified_by: Fault | None = None
        self.output = bytearray()
        self.notes: list[str] = []  # on how the player was first loaded
        self.usage = Usage()
        self.model = ModelFigures() if isinstance(entrant.player, Model) else None
        self.money = MoneyKeeper(plan) if plan.metric.is_money else None
        self.moves_hash = hashlib.sha256()
        self._plan = plan
        self._fault_rule = FaultRule(plan.limits)
        self._contested = 0.0  # decisions on which players often differ

    @property
    def has_enough_decisions(self) -> bool:
        """Whether it made enough contested decisions for the same moves to mean the same player."""
        return self._contested >= ENOUGH_CONTESTED

    @property
    def absence(self) -> Absence | None:
        return Absence.behind(self.disqualified_by)

    @property
    def _why_out(self) -> str:
        return "did_not_play" if self.absence else DISQUALIFIED

    def stakes(self) -> Stakes | None:
        """Return its mean bet and the cost of any forfeit, in the metric, if the test uses them."""
        if not (stakes := self.money and self.money.stakes):
            return None
        forfeit = -self._plan.score_bounds()[0] if self.entrant.player.can_forfeit else 0
        worth = self.ranked.sample().worth_of_money
        return Stakes(stakes.bet * worth, forfeit * worth)

    def add(self, job: Job, result: JobResult | None) -> BatchScores:
        """Count the next batch. `result` is None if the player was already disqualified."""
        size, result = len(job.decks), None if self.disqualified_by else result
        is_new = self._plan.decks.are_new(range(job.first_deck - 1, job.first_deck - 1 + size))
        scale = self._plan.played_scale
        rounds, wins, score = np.zeros((3, size), np.intp)
        faults: dict[int, Fault] = {}
        counted = 0  # the decks before disqualification took effect
        if result:
            faults, counted = self._accept_faults(job, result.faults)
            rounds[:counted], wins[:] = result.outcome.rounds()[:counted], result.outcome.wins
            score[:] = result.outcome.score(job.metric.name) * scale
            self.output += result.output[: MAX_OUTPUT - len(self.output)]
            self.notes = self.notes or [*result.notes]
            self.usage.add(result.usage)
            self.model = self.model and self.model.plus(result.calls)
            self.moves_hash.update(result.digest)
            self._contested += result.contested * is_new.mean()
            watched = np.flatnonzero(is_new[: len(result.luck.total)])
            self.luck.add(result.luck.total[watched], result.luck.spread[watched])

        forfeited = np.array([*faults, *range(counted, size)], np.intp)
        if forfeited.size:
            bounds = rule_set(job.rules).score_bounds(job.decks.sizes(), job.rules, job.metric.name)
            wins[forfeited], score[forfeited] = 0, bounds.worst[forfeited] * scale
        self.rounds += int(rounds.sum())
        self.wins += int(wins.sum())

        outcome = result.outcome if result else None
        ranked, adjusted = (played := _narrowed(score)), None
        compared = self.played.add(played, outcome, is_new)
        if self._plan.luck in ("remove", "show"):
            adjusted = _narrowed(_adjusted(score * (ADJUSTED_SCALE // scale), result))
            without_luck = self.adjusted.add(adjusted, outcome, is_new)
            if self.ranked is self.adjusted:
                ranked, compared = adjusted, without_luck
        if self.money:
            self.money.add(
                outcome,
                job.decks.sizes(),
                played=score,
                ranked=ranked,
                forfeited=forfeited,
                is_new=is_new,
            )
        return BatchScores(
            rounds=_narrowed(rounds),
            wins=_narrowed(wins),
            played=played,
            adjusted=adjusted,
            ranked=compared,
            faults={row: fault.kind for row, fault in faults.items()},
            disqualified_from=counted,
            transcripts=self._transcripts(job, result.logs[:counted] if result else [], faults),
            why_out=self._why_out,
        )

    def _accept_faults(self, job: Job, new: list[Fault]) -> tuple[dict[int, Fault], int]:
        """Keep the faults up to a disqualifying one. Return them by row, and the rows to count."""
        accepted = {}
        for fault in sorted(new):
            kept = fault if len(self.faults) < _MOST_TRACEBACKS else replace(fault, traceback="")
            self.faults.append(kept)
            accepted[row := fault.deck - job.first_deck] = kept
            if self._fault_rule.disqualifies(fault):
                self.disqualified_by = kept
                return ({}, 0) if self.absence else (accepted, row + 1)
        return accepted, len(job.decks)

    def _transcripts(self, job: Job, logs: list[bytes], faults: dict[int, Fault]) -> list[str]:
        label, pot = self.entrant.label, job.rules.pot
        reasons = {
            row: f"fault in round {each.round} ({each.kind})" for row, each in faults.items()
        }
        games = [
            transcript(label, finished_rounds(log), forfeit=reasons.get(row), pot=pot)
            for row, log in enumerate(logs)
        ]
        unplayed = transcript(label, [], forfeit=self._why_out.replace("_", " "))
        return games + [unplayed] * (job.logs_wanted - len(logs))


def _adjusted(score: Counts, result: JobResult | None) -> Counts:
    """Take out the luck of every card shown, on `ADJUSTED_SCALE`.

    Forfeited decks count too, even those that a disqualification cut short. Otherwise a player
    could choose, by faulting, which luck is taken out.
    """
    luck = np.rint(result.luck.total * ADJUSTED_SCALE) if result else np.zeros(len(score))
    return score - luck.astype(np.intp)


def _narrowed(values: Counts) -> Integers:
    return values.astype(np.min_scalar_type(min(values.min(), -1 - values.max())))
