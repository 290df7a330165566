"""The `results.json` of earlier releases."""

from pathlib import PureWindowsPath
from typing import Any

from ...entrants.names import without_numbers


def upgraded_results(data: dict[str, Any]) -> dict[str, Any]:
    """It had no public names, and no `fault_rate`: every fault counted."""
    if isinstance(limits := data.get("limits"), dict):
        data = data | {"limits": {"fault_rate": 0} | limits}
    if isinstance(players := data.get("players"), list):
        data = data | {"players": [*map(_with_public_name, players)]}
    return data


def _with_public_name(player: Any) -> Any:
    """A player that shared its name went by its path."""
    if not isinstance(player, dict) or "public_name" in player:
        return player
    name, source = str(player.get("name")), str(player.get("source"))
    if name.startswith(source):
        name = PureWindowsPath(source).stem + name.removeprefix(source)
    return player | {"public_name": without_numbers(name)}
