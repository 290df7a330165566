"""Faults as text."""

from textwrap import indent

from bj_bench.engine.text import counted, printable, printable_lines
from bj_bench.harness.faults import Fault
from bj_bench.harness.flags import DISQUALIFIED
from bj_bench.harness.results import PlayerResult


def describe_fault(player: str, fault: Fault, deck: str | None = None) -> str:
    """The player, deck, round and cause, with the player's own traceback set in beneath."""
    place = f", {deck or f'deck {fault.deck}'}, round {fault.round}"
    heading = printable(f"{player}{'' if fault.kind == 'start' else place}: {fault.message}")
    if not fault.traceback:
        return heading
    return f"{heading}\n{indent(printable_lines(fault.traceback), '  | ', lambda _: True)}"


def summarise_faults(player: PlayerResult) -> str:
    """How many faults a player had and what they cost, then the first in full."""
    first, last = player.fault_reports[0], player.fault_reports[-1]
    if player.never_started:
        return describe_fault(player.name, first)
    summary = f"{printable(player.name)} forfeited {counted(player.faults, 'deck')} by faults"
    if DISQUALIFIED in player.flags:
        rest = player.decks - last.deck
        summary += f", and {rest:,} more by being disqualified at deck {last.deck}"
    which = "The first" if player.faults > 1 else "The fault"
    return f"{summary}. {which}:\n{describe_fault(player.name, first)}"
