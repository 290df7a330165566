"""What a run's results depend on, so that it is resumed or replayed only with the same."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from ..core.results import stored_rules
from ..tournament.plan import Plan
from .migrations.fingerprints import plays_as_before

_MOST_CHANGES_NAMED = 10


def fingerprint(plan: Plan, sandbox: str) -> dict[str, Any]:
    """All that the results depend on. Runs store it, so the words that name a part must stay."""
    parts = {
        "the sandbox": sandbox,
        "the seed": plan.seed,
        "the decks": [len(plan.decks), without_paths(plan.decks.origin())],
        "the list of players": [entrant.name for entrant in plan.entrants],
        "the config's rules": stored_rules(plan.rules),
        "the config's limits": asdict(plan.limits),
        "the config's metric": plan.metric.name,
        "the config's gates": list(map(repr, plan.gates)),
        "the config's confirm": plan.confirmation and len(plan.confirmation.decks),
    }
    for key in ("name", "baseline", "luck", "transcripts", "until_decided", "tie_margin"):
        parts[f"the config's {key}"] = getattr(plan, key)
    if plan.metric.is_money:
        parts["the config's bankroll"] = plan.bankroll
    if plan.confirmation:  # the deck files are played to their end, and only it may stop early
        parts["the config's until_decided"] = plan.confirmation.until_decided
        parts["the luck of the confirmation"] = plan.confirmation.luck
    for each in plan.entrants:
        parts[player_part(each.name)] = [
            each.player.sha256(),
            each.params,
            each.lockstep,
            each.player.command(),
        ]
    return as_stored(parts)


def player_part(name: str) -> str:
    return f"the player {quoted(name, 100)}"


def as_stored(values: dict[str, Any]) -> dict[str, Any]:
    """As JSON gives them back: with lists for tuples, and text for keys."""
    stored: dict[str, Any] = json.loads(json.dumps(values))
    return stored


def without_paths(origin: dict[str, Any]) -> object:
    """A file's path depends on how the config's was spelled."""
    return [file["sha256"] for file in origin["files"]] if "files" in origin else origin


def refuse_changes(folder: Path, before: dict[str, Any], now: dict[str, Any]) -> None:
    changed = (part for part in now if before.get(part, now[part]) != now[part])
    if changes := [part for part in changed if not plays_as_before(part, before, now)]:
        named = "; ".join(changes[:_MOST_CHANGES_NAMED])
        raise InputError(
            f"{folder}: cannot be resumed, because of a change to {named}. Undo the change, or "
            "start again with --overwrite in place of --resume"
        )
