"""The seat for each kind of player."""

from collections.abc import Callable
from typing import Any

from ..entrants.kinds import BuiltIn, Chart, DebuggedModule, Module, Player, Program, Unplayable
from ..entrants.model import Model
from .chart import ChartSeat
from .model import ModelSeat
from .module import ModuleSeat
from .program import ProgramSeat
from .seat import Seat, SeatContext
from .trusted import BuiltInSeat, DebugSeat
from .unplayable import UnplayableSeat

SEATS: dict[type[Player], Callable[[Any, SeatContext], Seat]] = {
    BuiltIn: BuiltInSeat,
    Chart: ChartSeat,
    Model: ModelSeat,
    Module: ModuleSeat,
    Program: ProgramSeat,
    DebuggedModule: DebugSeat,
    Unplayable: UnplayableSeat,
}


def seat_for(player: Player, context: SeatContext) -> Seat:
    return SEATS[type(player)](player, context)
