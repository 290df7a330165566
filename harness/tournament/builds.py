"""Replacing a plan's source code with the programs that are built from it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..building import built
from ..entrants.entrant import Entrant
from .plan import Plan


def secrets_of(plan: Plan, others: Iterable[Path]) -> list[Path]:
    return [*plan.decks.paths, *plan.secrets, *filter(None, [plan.history]), *others]


def with_entrants(plan: Plan, entrants: list[Entrant]) -> Plan:
    confirmation = plan.confirmation and replace(plan.confirmation, entrants=entrants)
    return replace(plan, entrants=entrants, confirmation=confirmation)


def with_sources_built(
    plan: Plan, sandbox: str, secrets: Iterable[Path] = (), workers: int = 1
) -> Plan:
    hidden, seconds = secrets_of(plan, secrets), plan.limits.build_seconds
    entrants, warnings = built(plan.entrants, sandbox, hidden, seconds, workers)
    return with_entrants(replace(plan, entry_warnings=[*plan.entry_warnings, *warnings]), entrants)
