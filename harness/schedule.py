"""From a plan to its jobs, and the policy that confines its submitted players."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.seeds import player_key
from bj_bench.harness.batches import batches
from bj_bench.harness.config.plan import Plan
from bj_bench.harness.deck_sources import warn_if_guessable
from bj_bench.harness.jobs import Job
from bj_bench.harness.sandbox.policy import Policy, SandboxMode, make_policy


def policy_for(plan: Plan, sandbox: str, secrets: Iterable[Path]) -> Policy | None:
    """How to confine the plan's submitted players, if it has any, away from decks and `secrets`."""
    if sandbox not in list(SandboxMode):
        raise InputError(f"sandbox must be 'full' or 'process', not {quoted(str(sandbox))}")
    originals = [entrant.submission.original for entrant in plan.entrants if entrant.submission]
    if not originals:
        return None

    hidden = [*plan.decks.paths, *secrets, *originals]
    folders = {original.resolve(): original for original in originals}
    for secret in hidden:
        if inside := folders.keys() & set(secret.resolve().parents):
            player = folders[inside.pop()]
            raise InputError(f"{secret}: the player {player} could read it; keep it elsewhere")
    warn_if_guessable(plan.seed)
    return make_policy(SandboxMode(sandbox), hidden)


def count_jobs(plan: Plan) -> int:
    return sum(len(plan.entrants) for _ in batches(plan.decks))


def jobs_for(plan: Plan, policy: Policy | None) -> Iterator[Job]:
    """A job for each player on the first batch, then for each on the second, and so on."""
    for indexes in batches(plan.decks):
        decks = plan.decks.take(indexes)
        for entrant in plan.entrants:
            yield Job(
                entrant=entrant,
                key=player_key(plan.seed, entrant.name),
                decks=decks,
                first_deck=indexes.start + 1,
                rules=plan.rules,
                limits=plan.limits,
                policy=policy,
                logs_wanted=len(range(indexes.start, min(indexes.stop, plan.transcripts))),
            )
