"""Faults as text."""

from textwrap import indent

from bj_bench.engine.text import counted, printable, printable_lines

from ..core.faults import Fault
from ..core.flags import DISQUALIFIED
from ..core.results import PlayerResult, Results


def describe_fault(player: str, fault: Fault, deck: str | None = None) -> str:
    """The player, deck, round and cause, with the player's own traceback set in beneath."""
    place = f", {deck or f'deck {fault.deck}'}, round {fault.round}"
    heading = printable(f"{player}{'' if fault.kind == 'start' else place}: {fault.message}")
    if not fault.traceback:
        return heading
    return f"{heading}\n{indent(printable_lines(fault.traceback), '  | ', lambda _: True)}"


def did_not_play(results: Results) -> list[PlayerResult]:
    return [player for player in results.players if player.never_started]


def faulted_in_play(results: Results) -> list[PlayerResult]:
    return [player for player in results.players if player.faults and not player.never_started]


def why_not_started(player: PlayerResult) -> str:
    """The reason, with its remedy."""
    return player.fault_reports[0].message.removeprefix("could not start: ")


def fault_count(player: PlayerResult) -> str:
    """How many faults a player had, and what they cost."""
    if player.never_started:
        return f"{printable(player.name)} could not start"
    summary = f"{printable(player.name)} forfeited {counted(player.faults, 'deck')} by faults"
    if DISQUALIFIED in player.flags:
        last = player.fault_reports[-1].deck
        summary += f", and {player.decks - last:,} more by being disqualified at deck {last}"
    return summary


def summarise_faults(player: PlayerResult) -> str:
    """That, then the first in full."""
    first = describe_fault(player.name, player.fault_reports[0])
    if player.never_started:
        return first
    return f"{fault_count(player)}. {'The first' if player.faults > 1 else 'The fault'}:\n{first}"


def each_kind(player: PlayerResult) -> str:
    """Its faults in full, less those that repeat an earlier one."""
    firsts = {(each.message, each.traceback): each for each in reversed(player.fault_reports)}
    in_full = {message for message, traceback in firsts if traceback}
    firsts = {
        key: each for key, each in firsts.items() if each.traceback or each.message not in in_full
    }
    return "\n\n".join(describe_fault(player.name, fault) for fault in sorted(firsts.values()))
