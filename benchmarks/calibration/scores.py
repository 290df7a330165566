"""Built-in players' scores, deck by deck, from the same code as a run's."""

from contextlib import closing
from typing import NamedTuple

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.draws import Floats
from bj_bench.harness.config.plan import Plan
from bj_bench.harness.deck_sources import GeneratedDecks
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.metrics import Counts
from bj_bench.harness.schedule import jobs_for
from bj_bench.harness.standing import Standing
from bj_bench.harness.workers.pool import Pool, available_cores


class Record(NamedTuple):
    played: Counts
    adjusted: Counts
    luck: Floats
    spread: Floats


def play(names: list[str], decks: int, seed: str) -> dict[str, Record]:
    entrants = [Entrant(name, name) for name in names]
    plan = Plan("", Rules(), seed, GeneratedDecks(decks, 1, seed), entrants, names[0], luck="show")
    standings = {entrant.name: Standing(entrant, plan.luck) for entrant in entrants}
    batches: dict[str, list[Record]] = {name: [] for name in names}
    with closing(Pool(available_cores())) as pool:
        for job, played in pool.map(jobs_for(plan, None), wanted=lambda _: True):
            scores = standings[job.entrant.name].add(job, played)
            assert scores.adjusted is not None
            batches[job.entrant.name].append(Record(scores.played, scores.adjusted, *played.luck))
    return {name: Record(*map(np.concatenate, zip(*batches[name], strict=True))) for name in names}
