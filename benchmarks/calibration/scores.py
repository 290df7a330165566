"""Built-in players' scores, deck by deck, from the same code as a run's."""

from contextlib import closing
from typing import NamedTuple

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.arrays import Counts, Floats
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.jobs.probe import ProbeResult
from bj_bench.harness.seats.seat import PlayMode
from bj_bench.harness.tournament.plan import Plan
from bj_bench.harness.tournament.schedule import jobs_for
from bj_bench.harness.tournament.scorekeeper import ScoreKeeper
from bj_bench.harness.workers.pool import Pool, available_cores


class DeckScores(NamedTuple):
    played: Counts
    adjusted: Counts
    luck: Floats
    spread: Floats


def play(names: list[str], decks: int, seed: str) -> dict[str, DeckScores]:
    entrants = [Entrant.built_in(name) for name in names]
    plan = Plan("", Rules(), seed, GeneratedDecks(decks, 1, seed), entrants, names[0], luck="show")
    keepers = {
        entrant.name: ScoreKeeper(entrant, ProbeResult(PlayMode()), plan) for entrant in entrants
    }
    batches: dict[str, list[DeckScores]] = {name: [] for name in names}
    with closing(Pool(available_cores())) as pool:
        for job, played in pool.map(
            jobs_for(plan, [PlayMode()] * len(names), None), wanted=lambda _: True
        ):
            scores = keepers[job.entrant.name].add(job, played)
            assert scores.adjusted is not None
            batches[job.entrant.name].append(
                DeckScores(*np.array([scores.played, scores.adjusted], np.intp), *played.luck)
            )
    return {
        name: DeckScores(*map(np.concatenate, zip(*batches[name], strict=True))) for name in names
    }
