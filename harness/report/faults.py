"""Faults as text."""

from collections.abc import Mapping
from itertools import islice
from textwrap import indent
from typing import NamedTuple

from bj_bench.engine import View
from bj_bench.engine.text import counted, printable, printable_lines

from ..core.faults import Fault
from ..core.flags import DISQUALIFIED
from ..core.questions import describe_position
from ..core.results import PlayerResult, Results

_EXAMPLES = 5  # of one cause
_LONGEST_MESSAGE, _ROOM_FOR_A_PLACE = 800, 100  # characters


class FaultGroup(NamedTuple):
    message: str
    traceback: str
    times: int
    places: dict[int, str]  # by deck: the round and the hand


def describe_fault(player: str, fault: Fault, deck: str | None = None) -> str:
    """Name the player, deck, round, cause and remedy, with the player's traceback beneath."""
    place = "" if fault.kind == "start" else f", {place_of(fault, deck)}"
    heading = printable(f"{player}{place}: {fault.explanation}")
    return f"{heading}\n{set_in(fault.traceback)}" if fault.traceback else heading


def place_of(fault: Fault, deck: str | None = None) -> str:
    position = fault.details.get("hand", fault.position)  # a refusal lists the offers itself
    return ", ".join(filter(None, [deck or f"deck {fault.deck}", f"round {fault.round}", position]))


def set_in(text: str) -> str:
    """Mark each line of a player's own text with a bar, and make it safe to print."""
    return indent(printable_lines(text), "  | ", lambda _: True)


def did_not_play(results: Results) -> list[PlayerResult]:
    return [player for player in results.players if player.never_started]


def faulted_in_play(results: Results) -> list[PlayerResult]:
    return [player for player in results.players if player.faults and not player.never_started]


def last_deck_played(player: PlayerResult) -> int:
    return player.fault_reports[-1].deck if DISQUALIFIED in player.flags else player.decks


def why_not_started(player: PlayerResult) -> str:
    if player.absence:
        return player.absence.reason
    fault = player.fault_reports[-1]
    return fault.details.get("reason", fault.explanation)


def forfeits(player: PlayerResult) -> str:
    """Say how many faults a player had and what they cost, in words that follow its name."""
    if player.never_started:
        return "could not start"
    summary = f"forfeited {counted(player.faults, 'deck')} by faults"
    if DISQUALIFIED in player.flags:
        last = player.fault_reports[-1].deck
        summary += f", and {player.decks - last:,} more by being disqualified at deck {last}"
    return summary


def fault_groups(player: PlayerResult, views: Mapping[int, View]) -> list[FaultGroup]:
    """Group a player's faults by cause. `views` maps a deck to what it was shown at the fault."""
    groups: dict[tuple[str, str], dict[int, str]] = {}
    tracebacks: dict[str, str] = {}  # later faults are kept without theirs
    for fault in player.fault_reports:
        traceback = fault.traceback or tracebacks.get(fault.message, "")
        tracebacks[fault.message] = traceback
        place = f"round {fault.round}"
        place += f", {describe_position(views[fault.deck])}" if fault.deck in views else ""
        groups.setdefault((fault.explanation, traceback), {})[fault.deck] = place
    return [FaultGroup(*cause, len(places), places) for cause, places in groups.items()]


def shortened(groups: list[FaultGroup], room: int) -> list[FaultGroup]:
    """Cut the groups to about `room` characters. A last group counts the faults left out."""
    kept: list[FaultGroup] = []
    for message, traceback, times, places in groups:
        if room <= 0:
            others = sum(each.times for each in groups[len(kept) :])
            return [*kept, FaultGroup("Other causes", "", others, {})]
        message, traceback = cut(message), cut(traceback, room)
        kept.append(FaultGroup(message, traceback, times, dict(islice(places.items(), _EXAMPLES))))
        room -= len(message) + len(traceback) + _ROOM_FOR_A_PLACE * len(kept[-1].places)
    return kept


def cut(text: str, room: int = _LONGEST_MESSAGE) -> str:
    return text if len(text) <= room else f"{text[:room]} [the rest is cut]"
