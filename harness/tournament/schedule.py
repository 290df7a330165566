"""From a plan to its probes and jobs, and the sandbox that confines its submitted players."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bj_bench.engine import InputError, Rules
from bj_bench.engine.decks.seeds import player_key, throwaway_seed

from ..core.deck_sources import DeckSource, packs_like
from ..entrants.entrant import Entrant
from ..jobs.job import Job
from ..jobs.probe import Probe, ProbeResult
from ..sandbox.interface import Sandbox
from ..sandbox.isolation import isolating
from ..sandbox.registry import sandbox_named
from ..seats.seat import PlayMode
from ..workers.runner import Runner
from .builds import secrets_of
from .plan import Plan

DECKS_WATCHED = 256  # so many of each batch are tested for peeking, even if luck is ignored


def refuse_if_no_round(rules: Rules, decks: DeckSource) -> None:
    """Refuse decks that are all too short. A short deck among longer ones is played."""
    if cause := rules.why_no_round(decks.longest):
        others = " and the other deck files" * (len(decks.paths) > 1)
        place = f"{decks.paths[0]}{others}" if decks.paths else "the generated decks"
        raise InputError(f"{place}: {cause}")


def sandbox_for(
    plan: Plan, name: str, secrets: Iterable[Path] = (), *, here: bool = True
) -> Sandbox | None:
    """Prepare a sandbox that hides the decks and `secrets`. Return None if no player needs one."""
    sandbox_named(name)  # a wrong name is refused even if no player needs it
    players = [entrant.player for entrant in plan.entrants]
    if not any(player.is_confined for player in players):
        return None
    return isolating(players, name, secrets_of(plan, secrets), here=here)


def probe_all(plan: Plan, sandbox: Sandbox | None, runner: Runner) -> list[ProbeResult]:
    """Try the sandboxed entrants on throwaway decks, and return how to play each entrant."""
    seed, packs = throwaway_seed(plan.seed), packs_like(plan.decks)
    probes = (Probe(each, seed, packs, plan.rules, plan.limits, sandbox) for each in plan.entrants)
    return [
        result or ProbeResult.as_configured(probe.entrant)
        for probe, result in runner.map(probes, wanted=Probe.is_needed)
    ]


def count_jobs(plan: Plan) -> int:
    return sum(len(stage.entrants) for stage in plan.stages for _ in stage.batches())


def jobs_for(plan: Plan, modes: list[PlayMode], sandbox: Sandbox | None) -> Iterator[Job]:
    """Yield a job for each player on the first batch, then for each on the second, and so on."""
    for indexes in plan.batches():
        decks = plan.decks.for_a_job(indexes, plan.seed)
        for entrant, mode in zip(plan.entrants, modes, strict=True):
            yield Job(
                entrant=entrant,
                key=player_key(plan.seed, entrant.name),
                decks=decks,
                first_deck=indexes.start + 1,
                rules=plan.rules,
                mode=mode,
                limits=plan.limits,
                sandbox=sandbox,
                logs_wanted=len(range(indexes.start, min(indexes.stop, plan.transcripts))),
                metric=plan.metric.of_a_game,
                luck_wanted=_luck_wanted(plan, entrant, len(decks)),
                decks_wanted=entrant is plan.entrants[0],
            )


def _luck_wanted(plan: Plan, entrant: Entrant, decks: int) -> int:
    if plan.luck == "ignore" and entrant.player.could_peek:
        return min(decks, DECKS_WATCHED)
    return decks if plan.luck in ("remove", "show") else 0
