"""What a sandbox must provide."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from bj_bench.engine import InputError

from ..core.limits import Limits
from .process import PlayerProcess


@dataclass(frozen=True)
class Sandbox(ABC):
    """How every submitted player in a run is confined. It travels to the workers with each job."""

    name: ClassVar[str]  # as `--sandbox` takes it
    layers: ClassVar[tuple[str, ...]]  # as the results record them; no two sandboxes share these
    hides_files: ClassVar[bool]  # whether it keeps a player from reading the decks
    has_libraries: ClassVar[bool] = True  # whether a player can use this machine's Python libraries
    reports_each_move: ClassVar[bool] = True  # or else the moves of several games come together
    python_version: ClassVar[str] = "{}.{}".format(*sys.version_info)

    secrets: frozenset[Path] = frozenset()  # never readable, even if they lie among libraries

    @classmethod
    @abstractmethod
    def missing(cls) -> str | None:
        """Say why this machine cannot provide the sandbox, or return None if it can."""

    @abstractmethod
    def prepared(self, interpreters: Iterable[Path] = ()) -> Self:
        """Return a copy that can spawn on this machine, for players that need these programs.

        Raises:
            SandboxError: This machine cannot provide it.
        """

    def can_run(self, words: list[str]) -> bool:
        """Whether a process of this sandbox can `become` this command."""
        return True

    def passing_on(self, variables: tuple[str, ...]) -> Self:
        """Return a copy whose processes get these environment variables, if it allows that."""
        if variables:
            raise InputError(
                "`env` is for code that you trust, and needs --sandbox process; pass that, or "
                "remove `env`"
            )
        return self

    @abstractmethod
    def spawn(
        self, files: list[Path], limits: Limits, *, games: int, output: bytearray, launches: bool
    ) -> PlayerProcess:
        """Start a process that is already confined.

        Args:
            files: The folders that it may read, beside Python and its libraries. The first holds
                its private copy, of which it gets a mirror to work in.
            games: How many its answer sheet must have room for.
            output: What it prints is added to this.
            launches: Whether it is to `become` another program.
        """
