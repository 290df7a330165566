"""What a run's results depend on, so that it is resumed or replayed only with the same."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from ..core.results import stored_rules
from ..entrants.kinds import Source, Unplayable
from ..tournament.builds import with_entrants
from ..tournament.plan import Plan
from .migrations.fingerprints import FORMAT, plays_as_before

_MOST_CHANGES_NAMED = 10
_CONFIG_KEYS = "name", "baseline", "luck", "transcripts", "until_decided", "tie_margin"
_NOT_CONFIG_KEYS = {
    "sandbox": "the sandbox",
    "seed": "the seed",
    "decks": "the decks",
    "names": "the list of players",
    "confirm_luck": "the luck of the confirmation",
}


def fingerprint(plan: Plan, sandbox: str) -> dict[str, Any]:
    limits = asdict(plan.limits)
    del limits["build_seconds"]  # whether an entry was built shows in its command
    parts = {
        "format": FORMAT,
        "sandbox": sandbox,
        "seed": plan.seed,
        "decks": [len(plan.decks), without_paths(plan.decks.origin())],
        "names": [entrant.name for entrant in plan.entrants],
        "rules": stored_rules(plan.rules),
        "limits": limits,
        "metric": plan.metric.name,
        "gates": list(map(repr, plan.gates)),
        "confirm": plan.confirmation and len(plan.confirmation.decks),
        **{key: getattr(plan, key) for key in _CONFIG_KEYS},
        "players": {
            each.name: {
                "sha256": each.player.sha256(),
                "params": each.params,
                "lockstep": each.lockstep,
                "command": each.player.command(),
            }
            for each in plan.entrants
        },
    }
    if plan.metric.is_money:
        parts["bankroll"] = plan.bankroll
    if plan.confirmation:  # deck files are played to their end, so only this stage may stop early
        parts["until_decided"] = plan.confirmation.until_decided
        parts["confirm_luck"] = plan.confirmation.luck
    return as_stored(parts)


def unbuilt_as_before(plan: Plan, before: dict[str, Any]) -> Plan:
    """Keep source code out of a run that began when it could not be read, and so had no hash."""
    unread = {name for name, player in before["players"].items() if not player["sha256"]}
    kept_out = Unplayable("source code was not built when this run began; start a new run", "")
    entrants = [
        replace(each, player=kept_out)
        if each.name in unread and isinstance(each.player, Source)
        else each
        for each in plan.entrants
    ]
    return with_entrants(plan, entrants)


def as_stored(values: dict[str, Any]) -> dict[str, Any]:
    """Return the values as JSON would give them back: with lists for tuples, and text for keys."""
    stored: dict[str, Any] = json.loads(json.dumps(values))
    return stored


def without_paths(origin: dict[str, Any]) -> object:
    """Reduce deck files to their hashes, since their paths depend on how the config's was typed."""
    return [file["sha256"] for file in origin["files"]] if "files" in origin else origin


def refuse_changes(folder: Path, before: dict[str, Any], now: dict[str, Any]) -> None:
    """Name each part that differs. A part that only one fingerprint has is not compared."""
    changes = [
        _NOT_CONFIG_KEYS.get(key, f"the config's {key}")
        for key, value in now.items()
        if key != "players" and before.get(key, value) != value
    ] + [
        f"the player {quoted(name, 100)}"
        for name, player in now["players"].items()
        if not plays_as_before(before["players"].get(name, player), player, now)
    ]
    if changes:
        named = "; ".join(changes[:_MOST_CHANGES_NAMED])
        raise InputError(
            f"{folder}: cannot be resumed, because of a change to {named}. Undo the change, or "
            "start again with --overwrite in place of --resume"
        )
