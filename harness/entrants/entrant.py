"""A player with a name, in one run."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

from bj_bench.players import BUILT_IN

from ..core.students import Student
from .kinds import BuiltIn, Player


@dataclass(frozen=True)
class Entrant:
    name: str
    source: str  # a built-in player's name, or else a path as the user gave it
    player: Player
    params: dict[str, Any] = field(default_factory=dict)
    lockstep: bool = True  # whether the config lets it play many games at once
    name_on_clash: str | None = None  # used if another entrant has the same name
    public_name: str | None = None  # shown on a public site in place of `name`
    student_id: str = ""
    student_name: str = ""
    members: tuple[Student, ...] = ()  # of a group, whose entry has no student's id or name

    @classmethod
    def built_in(cls, name: str) -> Self:
        return cls(name, name, BuiltIn(name))

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.player, BuiltIn)

    @property
    def label(self) -> str:
        """The name that a transcript shows."""
        keeps_own_name = self.is_built_in and self.name == self.source
        return BUILT_IN[self.name] if keeps_own_name else self.name


def as_text(param: Any) -> str:
    """Write a parameter's value as it appears in a name or a command line."""
    return param if isinstance(param, str) else json.dumps(param)
