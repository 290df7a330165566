"""A language model as a kind of player. It is the organiser's data, and runs no entrant's code."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bj_bench.engine import View

from ..runtime.protocol import FaultCause
from .kinds import Player

BUILT_IN_PROMPTS = "default", "counting"


class Question(NamedTuple):
    deck: int
    view: View

    @property
    def kind(self) -> str:
        """The question's name, as `asks` has it."""
        return "decide" if self.view.actions else "insure" if self.view.hand else "bet"


Answerer = Callable[[Question], int | FaultCause]  # returns a move, or why there is none


@cache
def shipped_templates() -> dict[str, str]:
    """Return the built-in prompts, and each rule set's description, by name."""
    files = sorted(Path(__file__).with_name("prompts").glob("*.j2"))
    return {file.stem: file.read_text("utf-8") for file in files}


@dataclass(frozen=True, kw_only=True)
class Model(Player):
    name: str  # at the endpoint
    template: str
    asks: tuple[str, ...]
    base_url: str | None
    key_variable: str | None
    concurrency: int
    answer: Answerer | None = None  # set for each job, as it is played
    can_forfeit = True

    @property
    def has_own_prompt(self) -> bool:
        return self.template not in shipped_templates().values()

    def sha256(self) -> str:
        """Hash what it is asked. A run may be resumed with another address, key or concurrency."""
        asked = self.name, self.template, self.asks, shipped_templates()
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()
