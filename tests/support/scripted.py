"""Tournaments with no cards: each entrant's scores and faults are given."""

from pathlib import Path

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.luck.tracker import Luck
from bj_bench.engine.rulesets.outcome import Outcome
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.core.faults import Fault
from bj_bench.harness.core.limits import Usage
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.entrants.kinds import Unplayable
from bj_bench.harness.jobs.job import JobResult
from bj_bench.harness.tournament.plan import Plan
from bj_bench.harness.tournament.scoreboard import Scoreboard
from bj_bench.harness.tournament.tournament import Tournament
from support.runs import SEED


class ScriptedRunner:
    """Each entrant's script has its wins on each deck, or else the kind of its fault."""

    def __init__(self, scripts):
        self.scripts, self.jobs_played = scripts, []

    def map(self, jobs, wanted, on_result=None):
        for job in jobs:
            yield job, self.result(job) if wanted(job) else None

    def result(self, job):
        self.jobs_played.append((job.entrant.name, job.first_deck))
        script = self.scripts[job.entrant.name][job.first_deck - 1 :][: len(job.decks)]
        wins = np.array([0 if isinstance(each, str) else each for each in script], np.uint16)
        faults = [
            Fault(deck, 1, kind, "scripted", "")
            for deck, kind in enumerate(script, job.first_deck)
            if isinstance(kind, str)
        ]
        rounds = np.array([0 if isinstance(each, str) else 10 for each in script], np.uint16)
        outcome = Outcome(wins, rounds - wins, 0 * wins)
        lucky = job.entrant.name.startswith("peeker")
        luck = Luck(*np.full((2, len(wins)), 9.0 * lucky))
        contested = int(rounds.sum()) // 2
        record = np.zeros((len(wins), 1), np.uint8)
        return JobResult(
            outcome, faults, [], b"", Usage(), repr(script).encode(), record, luck, contested
        )


def scripted(scripts, **keys):
    """The results, and the runner. The first entrant is the baseline. A `peeker` has great luck."""
    entrants = [Entrant(name, name, Unplayable("", "", is_confined=True)) for name in scripts]
    decks = GeneratedDecks(len(scripts[entrants[0].name]), 1, SEED)
    plan = Plan("scripted", Rules(), SEED, decks, entrants, entrants[0].name, **keys)
    tournament = Tournament(plan, None, runner := ScriptedRunner(scripts))
    scoreboard = Scoreboard(tournament)
    for _ in scoreboard.follow():
        pass
    return scoreboard.results(Path(), outputs={}), runner
