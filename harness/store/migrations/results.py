"""The `results.json` of earlier releases, and the faults that they stored."""

import re
from pathlib import PureWindowsPath
from typing import Any

from ...core.absences import NO_ENTRY, OWNER_IN_DOUBT
from ...core.remedies import refusal_remedy
from ...entrants.names import without_numbers

_FAULT_FIELDS = ("deck", "round", "kind", "message", "traceback", "lost_process", "position")
# Version 0.1.0 stored no codes. These are the messages whose wording its reports depended on.
_CODES = {
    ("start", ""): r"could not start: (?P<reason>.*)",
    ("illegal", "refused_action"): r"answered '(?P<answer>\w+)', not '(?:hit|stand)'",
    ("illegal", "refused_bet"): r"bet .*?, which is (?P<refusal>.*)",
}
# These were stored as faults.
_ABSENCES = {"nothing was handed in": NO_ENTRY, "an entry has this name, but": OWNER_IN_DOUBT}


def upgraded_results(data: dict[str, Any]) -> dict[str, Any]:
    """Fill in what older runs lack. With no `fault_rate`, every fault counted."""
    if isinstance(limits := data.get("limits"), dict):
        data = data | {"limits": {"fault_rate": 0} | limits}
    if isinstance(players := data.get("players"), list):
        warnings = data["warnings"] if isinstance(data.get("warnings"), list) else []
        data = data | {"players": [_upgraded_player(each, warnings) for each in players]}
    if isinstance(confirmation := data.get("confirmation"), dict):
        data = data | {"confirmation": upgraded_results(confirmation)}
    return data


def upgraded_job_fault(fault: list[Any] | dict[str, Any]) -> Any:
    """Version 0.1.0 stored each fault in a checkpoint as a list of its fields."""
    if isinstance(fault, dict):
        return fault
    return _upgraded_fault(dict(zip(_FAULT_FIELDS, fault, strict=False)))


def _upgraded_player(player: Any, warnings: list[Any]) -> Any:
    if not isinstance(player, dict):
        return player
    if isinstance(faults := player.get("fault_reports"), list):
        player = player | {"fault_reports": [*map(_upgraded_fault, faults)]}
        player = {"absence": _absence(faults[0]) if faults else None} | player
    name, source = str(player.get("name")), str(player.get("source"))
    if name.startswith(source):  # a player that shared its name went by its path
        name = PureWindowsPath(source).stem + name.removeprefix(source)
    lead = f"{source}: "  # a note on an entry was stored only as a warning
    notes = [each.removeprefix(lead) for each in map(str, warnings) if each.startswith(lead)]
    return {"public_name": without_numbers(name), "notes": notes} | player


def _absence(fault: Any) -> dict[str, str] | None:
    message = str(fault.get("message")) if isinstance(fault, dict) else ""
    return absence_in(message.removeprefix("could not start: "))


def absence_in(reason: str) -> dict[str, str] | None:
    """Recognise an absence in the words with which a release said why a player could not start."""
    codes = [code for words, code in _ABSENCES.items() if reason.startswith(words)]
    return {"code": codes[0], "reason": reason} if codes else None


def _upgraded_fault(fault: Any) -> Any:
    """Read a code, details and a remedy from the message. Any other remedy is in the message."""
    if not isinstance(fault, dict) or "code" in fault:
        return fault
    message, position = str(fault.get("message")), str(fault.get("position", ""))
    for (kind, code), pattern in _CODES.items():
        if fault.get("kind") == kind and (found := re.match(pattern, message, re.DOTALL)):
            details = found.groupdict()
            if position and code == "refused_action":
                details["hand"] = position.partition(", offered ")[0]
            remedy = refusal_remedy(code, details, offers_vary=bool(position))
            return {"code": code, "details": details, "remedy": remedy} | fault
    return fault
