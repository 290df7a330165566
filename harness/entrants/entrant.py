"""A player with a name, in one run."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

from bj_bench.players import BUILT_IN

from .kinds import BuiltIn, Player


@dataclass(frozen=True)
class Entrant:
    name: str
    source: str  # a built-in player's name, or else a path as the user gave it
    player: Player
    params: dict[str, Any] = field(default_factory=dict)
    lockstep: bool = True  # whether the config lets it play many games at once
    name_on_clash: str | None = None  # to go by if another entrant has its name
    public_name: str | None = None  # for a public site, if `name` will not do
    student_id: str = ""
    student_name: str = ""

    @classmethod
    def built_in(cls, name: str) -> Self:
        return cls(name, name, BuiltIn(name))

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.player, BuiltIn)

    @property
    def label(self) -> str:
        """The name in a transcript."""
        keeps_own_name = self.is_built_in and self.name == self.source
        return BUILT_IN[self.name] if keeps_own_name else self.name


def as_text(param: Any) -> str:
    """A parameter's value, for a name or a command line."""
    return param if isinstance(param, str) else json.dumps(param)
