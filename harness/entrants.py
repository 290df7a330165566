"""The players in a run."""

from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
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
        spec = find_spec(f"bj_bench.players.{self.source}")
        assert spec is not None and spec.origin is not None
        file = Path(spec.origin)
        return fingerprint(file.parent if spec.submodule_search_locations else file)
