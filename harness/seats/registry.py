"""The seat for each kind of player."""

from collections.abc import Callable
from typing import Any

from ..entrants.built_in_systems import built_in_system
from ..entrants.counting import CountingSystem, System
from ..entrants.kinds import BuiltIn, Chart, DebuggedModule, Module, Player, Program, Unplayable
from ..entrants.model import Model
from .model import ModelSeat
from .module import ModuleSeat
from .program import ProgramSeat
from .seat import Seat, SeatContext
from .system import SystemSeat
from .trusted import BuiltInSeat, DebugSeat
from .unplayable import UnplayableSeat


def _built_in_seat(player: BuiltIn, context: SeatContext) -> Seat:
    system = built_in_system(player.name)
    return SystemSeat(system, context) if system else BuiltInSeat(player, context)


SEATS: dict[type[Player], Callable[[Any, SeatContext], Seat]] = {
    BuiltIn: _built_in_seat,
    Chart: lambda chart, context: SystemSeat(System(tags={}, chart=chart.cells), context),
    CountingSystem: lambda player, context: SystemSeat(player.system, context),
    Model: ModelSeat,
    Module: ModuleSeat,
    Program: ProgramSeat,
    DebuggedModule: DebugSeat,
    Unplayable: UnplayableSeat,
}


def seat_for(player: Player, context: SeatContext) -> Seat:
    return SEATS[type(player)](player, context)
