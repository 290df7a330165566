"""Replacing a plan's players, above all its source code with the programs built from that."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..building import built
from ..entrants.kinds import Player
from .plan import Plan


def secrets_of(plan: Plan, others: Iterable[Path]) -> list[Path]:
    return [*plan.decks.paths, *plan.secrets, *filter(None, [plan.history]), *others]


def with_players(plan: Plan, players: Iterable[Player]) -> Plan:
    pairs = zip(plan.entrants, players, strict=True)
    entrants = [replace(entrant, player=player) for entrant, player in pairs]
    confirmation = plan.confirmation and replace(plan.confirmation, entrants=entrants)
    return replace(plan, entrants=entrants, confirmation=confirmation)


def with_sources_built(
    plan: Plan, sandbox: str, secrets: Iterable[Path] = (), workers: int = 1
) -> Plan:
    players, hidden = [each.player for each in plan.entrants], secrets_of(plan, secrets)
    players, warnings = built(players, sandbox, hidden, plan.limits.build_seconds, workers)
    return with_players(replace(plan, entry_warnings=[*plan.entry_warnings, *warnings]), players)
