"""The players in a run."""

import inspect
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from bj_bench.harness.submission import Submission, fingerprint
from bj_bench.players import BUILT_IN


@dataclass(frozen=True)
class Entrant:
    name: str
    source: str  # a built-in player's name, or a submission's path as the user gave it
    submission: Submission | None = None
    params: dict[str, Any] = field(default_factory=dict)
    lockstep: bool = True

    @property
    def label(self) -> str:
        """The name in a transcript."""
        keeps_own_name = self.submission is None and self.name == self.source
        return BUILT_IN[self.name] if keeps_own_name else self.name

    def sha256(self) -> str:
        """A hash of the code that plays."""
        if self.submission:
            return fingerprint(self.submission.copy)
        file = Path(inspect.getfile(built_in_module(self.source)))
        return fingerprint(file.parent if file.name == "__init__.py" else file)


def built_in_module(name: str) -> ModuleType:
    return import_module(f"bj_bench.players.{name}")
