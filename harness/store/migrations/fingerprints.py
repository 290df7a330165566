"""The fingerprints that earlier releases gave their runs."""

from typing import Any

from ...core.limits import Limits
from ...entrants.kinds import BuiltIn

# The built-in players whose source has changed since, by the hash that it had.
RELEASED_PLAYERS = {
    "7fd9a3e9d997b849e367f3971bd8570608f57dd49ee79bb21eaebaf60c0a10e0": "basic",
    "2d00806a11af1a02fbb0051e866761c946460d50a6a03854e1818770c1704535": "counter",
    "a253b7d4158f924cfe4a3867a378948f039cc702a7774e80f7b9403ffc0e6d29": "custom",
    "f05c1317d8323dfe96494972ca52764df5951cf3469925f611cdb570b8e66ecc": "random",
}


def upgraded_start(overrides: dict[str, Any], fingerprint: dict[str, Any]) -> None:
    """An unfinished run of its own must keep to its rules, for faults and for who takes part."""
    limits = fingerprint["the config's limits"]
    limits.setdefault("scratch_mb", Limits.scratch_mb)
    if "fault_rate" not in limits:
        limits["fault_rate"], overrides["first_release"] = 0, True


def plays_as_before(part: str, before: dict[str, Any], now: dict[str, Any]) -> bool:
    """Whether this part of two fingerprints is a built-in player, changed only in its source.

    They all make the moves that they did, except `custom` wherever it now asks its network.
    """
    if not part.startswith("the player ") or before[part][1:] != now[part][1:]:
        return False
    name = RELEASED_PLAYERS.get(before[part][0])
    if name is None or now[part][0] != BuiltIn(name).sha256():
        return False
    rules, (_, decks) = now["the config's rules"], now["the decks"]
    settings = rules["preset"], rules["soft_17"], rules["out_of_cards"]
    may_be_one_pack = not isinstance(decks, dict) or decks["packs"] == 1
    return not (
        name == "custom" and settings == ("workshop", "stand", "compare") and may_be_one_pack
    )
