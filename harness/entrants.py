"""The players in a run."""

import inspect
import json
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from bj_bench.harness.charts import Chart
from bj_bench.harness.submission import Submission, fingerprint
from bj_bench.players import BUILT_IN


@dataclass(frozen=True)
class Entrant:
    name: str
    source: str  # a built-in player's name, or else a path as the user gave it
    submission: Submission | None = None
    params: dict[str, Any] = field(default_factory=dict)
    chart: Chart | None = None
    lockstep: bool = True
    afresh: bool = False  # it is loaded anew for each game
    probing: bool = False  # it is on trial, with Python's global `random` held steady
    debugged: bool = False  # it runs in the user's own process, unconfined
    flags: tuple[str, ...] = ()  # what that trial found
    spare_name: str | None = None  # for when another player has its name

    @property
    def is_built_in(self) -> bool:
        return self.submission is None and self.chart is None

    @property
    def label(self) -> str:
        """The name in a transcript."""
        keeps_own_name = self.is_built_in and self.name == self.source
        return BUILT_IN[self.name] if keeps_own_name else self.name

    def sha256(self) -> str:
        """A hash of the code that plays."""
        if self.submission:
            return self.submission.sha256()
        if self.chart:
            return self.chart.sha256
        file = Path(inspect.getfile(built_in_module(self.source)))
        return fingerprint(file.parent if file.name == "__init__.py" else file)

    def command(self) -> list[str]:
        """A program's words, less the place of its private copy."""
        if not (self.submission and self.submission.program):
            return []
        home = str(self.submission.copy.parent)
        return [word.replace(home, "") for word in self.submission.program.words]


def as_text(param: Any) -> str:
    """A parameter's value, for a name or a command line."""
    return param if isinstance(param, str) else json.dumps(param)


def built_in_module(name: str) -> ModuleType:
    return import_module(f"bj_bench.players.{name}")
