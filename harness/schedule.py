"""From a plan to its probes and jobs, and the policy that confines its submitted players."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.errors import quoted
from bj_bench.engine.seeds import player_key, throwaway_seed
from bj_bench.harness.batches import batches
from bj_bench.harness.config.plan import Plan
from bj_bench.harness.deck_sources import warn_if_guessable
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.jobs import Job
from bj_bench.harness.probe import Probe
from bj_bench.harness.sandbox.policy import Policy, SandboxMode, make_policy, policy_for_elsewhere
from bj_bench.harness.submission import Submission
from bj_bench.harness.workers.runner import Runner

DECKS_WATCHED = 256  # of each batch, for peeking, even where luck is ignored


def policy_for(
    plan: Plan, sandbox: str, secrets: Iterable[Path], *, here: bool = True
) -> Policy | None:
    """How to confine the plan's submitted players, if it has any, away from decks and `secrets`."""
    _check_mode(sandbox)
    submitted = [each.submission for each in plan.entrants if each.submission and not each.debugged]
    if not submitted:
        return None
    policy = confining(submitted, sandbox, [*plan.decks.paths, *secrets], here=here)
    warn_if_guessable(plan.seed)
    return policy


def confining(
    submitted: list[Submission], sandbox: str, secrets: list[Path], *, here: bool = True
) -> Policy:
    """The policy that keeps these submissions from the secrets, and from each other."""
    _check_mode(sandbox)
    accepted = [each for each in submitted if not each.refusal]
    originals = [path for each in accepted for path in (each.original, *each.companions)]
    _refuse_exposure(secrets, originals)
    programs = [each.program for each in accepted if each.program]
    interpreters = {each.interpreter for each in programs if each.interpreter}
    mode, hidden = SandboxMode(sandbox), {*secrets, *originals} - interpreters
    return make_policy(mode, hidden, interpreters) if here else policy_for_elsewhere(mode, hidden)


def _check_mode(sandbox: str) -> None:
    if sandbox not in list(SandboxMode):
        raise InputError(f"sandbox must be 'full' or 'process', not {quoted(str(sandbox))}")


def _refuse_exposure(secrets: list[Path], originals: list[Path]) -> None:
    """No player's files may include a secret, nor hold another player."""
    owners = {original.resolve(): original for original in originals}
    places = [(secret, [secret.resolve(), *secret.resolve().parents]) for secret in secrets]
    places += [(original, [*place.parents]) for place, original in owners.items()]
    for path, around in places:
        if exposed_to := [owners[place] for place in around if place in owners]:
            raise InputError(f"{path}: the player {exposed_to[0]} could read it; keep it elsewhere")


def probed(plan: Plan, policy: Policy | None, runner: Runner) -> Plan:
    """The plan, with each submitted player set to be played in the way that it needs."""
    seed, packs = throwaway_seed(plan.seed), max(1, plan.decks.longest // PACK_SIZE)
    probes = (Probe(each, seed, packs, plan.rules, plan.limits, policy) for each in plan.entrants)
    found = runner.map(probes, wanted=Probe.is_needed)
    return replace(plan, entrants=[entrant or probe.entrant for probe, entrant in found])


def count_jobs(plan: Plan) -> int:
    return sum(len(plan.entrants) for _ in batches(plan.decks, growing=plan.until_decided))


def jobs_for(plan: Plan, policy: Policy | None) -> Iterator[Job]:
    """A job for each player on the first batch, then for each on the second, and so on."""
    for indexes in batches(plan.decks, growing=plan.until_decided):
        decks = plan.decks.for_a_job(indexes, plan.seed)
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
                metric=plan.metric,
                luck_wanted=_luck_wanted(plan, entrant, len(decks)),
                decks_wanted=entrant is plan.entrants[0],
            )


def _luck_wanted(plan: Plan, entrant: Entrant, decks: int) -> int:
    if plan.luck == "ignore" and entrant.submission:
        return min(decks, DECKS_WATCHED)
    return decks if plan.luck in ("remove", "show") else 0
