"""The fingerprints and the built-in players' hashes that earlier releases stored."""

from typing import Any

from bj_bench.engine.errors import quoted

from ...core.limits import Limits
from ...entrants.kinds import BuiltIn

FORMAT = 2  # format 1 had no number, and its keys were phrases

_CUSTOM_WITHOUT_NETWORK = "a253b7d4158f924cfe4a3867a378948f039cc702a7774e80f7b9403ffc0e6d29"
# Every hash that a built-in player has had in a release. Each stands for today's player of that
# name, however its source is edited. If its moves are changed, its hashes must be taken out.
RELEASED_PLAYERS = {
    "7fd9a3e9d997b849e367f3971bd8570608f57dd49ee79bb21eaebaf60c0a10e0": "basic",
    "07ec7bf21b310092ff13e7a34a4e1c976b683c621bf05fdc6aeca1d6358f9cd7": "basic",
    "8d2de5d9c1165c55995763b169f5631de616127d7141297d1c6cc0162f281171": "basic",
    "b4969f4f4496c9c97c875e6697aa3de71a016fe45a732b3f5daa4aab0def72ac": "cautious",
    "2d00806a11af1a02fbb0051e866761c946460d50a6a03854e1818770c1704535": "counter",
    "89181444d25d5d560c274b3e7692ad4c7fa57f6824b9744f8d1860e9ecf1da06": "counter",
    "1e5e69e671c3fbef79f41f71b2fc733cf1af143178b1a5489319988e40288e10": "counter",
    _CUSTOM_WITHOUT_NETWORK: "custom",
    "276eba8a81a231180e656ed21a5fcd820ce991679652712ba8bc3f14a7fef67c": "custom",
    "3529e05e92e43f4967a43c6051e38dba5fb01941fe756d5d68868654c0fd8cf3": "custom",
    "1f1d2b30e5d7d7861db06e3017e1fd8b8e0a9d3e75b2ede98e4b6e9c8de6e1a8": "hi_lo",
    "293ad9333b4b4cc30b1a078335bad6ff565daa2ec635ffed8a13f0c0c43dbf8f": "hi_lo",
    "f05c1317d8323dfe96494972ca52764df5951cf3469925f611cdb570b8e66ecc": "random",
    "5228dd1bb881b91a53749c09e95c02192a2a25e71839c6e5ba020d73c378b534": "random",
    "e838f764cd8821a93fffb90a69b7606797cf9207a5fa3ea7789de5b4f274e103": "threshold",
}
_RENAMED = {"the list of players": "names", "the luck of the confirmation": "confirm_luck"}


def upgraded_start(
    overrides: dict[str, Any], old: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    if "format" in old:
        return overrides, old
    new = {
        _RENAMED.get(key, key.removeprefix("the ").removeprefix("config's ")): value
        for key, value in old.items()
        if not key.startswith("the player ")
    }
    # Long names could share a key, which then held the last of those players.
    names = {f"the player {quoted(name, 100)}": name for name in new["names"]}
    fields = "sha256", "params", "lockstep", "command"
    players = {name: dict(zip(fields, old[key], strict=True)) for key, name in names.items()}
    overrides = overrides | {"whole_margin": True}
    if "fault_rate" not in new["limits"]:  # the first release began it, so it keeps to those rules
        overrides = overrides | {"first_release": True}
    limits = {"scratch_mb": Limits.scratch_mb, "fault_rate": 0} | new["limits"]
    return overrides, new | {"format": FORMAT, "limits": limits, "players": players}


def is_same_player(stored_hash: str, hash_now: str) -> bool:
    """A built-in player is still the same after an upgrade has changed its hash."""
    name = RELEASED_PLAYERS.get(stored_hash)
    return stored_hash == hash_now or (name is not None and BuiltIn(name).sha256() == hash_now)


def plays_as_before(before: dict[str, Any], now: dict[str, Any], run: dict[str, Any]) -> bool:
    """Whether a player in a stored fingerprint makes the same moves in the fingerprint `run`."""
    old, new = before["sha256"], now["sha256"]
    if old == _CUSTOM_WITHOUT_NETWORK != new and _custom_asks_its_network(run):
        return False
    return before | {"sha256": new} == now and is_same_player(old, new)


def _custom_asks_its_network(run: dict[str, Any]) -> bool:
    rules, (_, decks) = run["rules"], run["decks"]
    settings = rules["preset"], rules["soft_17"], rules["out_of_cards"]
    may_be_one_pack = not isinstance(decks, dict) or decks["packs"] == 1
    return settings == ("workshop", "stand", "compare") and may_be_one_pack
