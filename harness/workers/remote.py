"""What a job needs to be played on another machine, which shares no disk with this one."""

import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

from bj_bench import engine, players
from bj_bench.engine import InputError

from ..core.scratch import scratch_folder
from ..entrants.submission import Submission, hash_source


@dataclass(frozen=True)
class PackedSubmission:
    """The bytes of each file in a submission's private copy, by the file's path within it."""

    files: dict[str, bytes]

    @classmethod
    def of(cls, submission: Submission) -> Self:
        home = submission.home
        files = (file for file in home.rglob("*") if file.is_file())
        return cls({file.relative_to(home).as_posix(): file.read_bytes() for file in files})

    def unpack(self, home: Path) -> None:
        for name, content in self.files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(content)


@cache
def source_hash() -> str:
    """Hash bj-bench itself, since two machines agree on results only if they run the same code."""
    return hash_source(
        Path(engine.__path__[0]), Path(__file__).parents[1], Path(players.__path__[0])
    )


def run_remotely(job: Any, packed: PackedSubmission | None, expected_source: str) -> Any:
    """Call a job or a probe on a cluster's worker, confined by what that machine has."""
    try:
        if source_hash() != expected_source:
            raise InputError("it has another version of bj-bench")
        if packed is None:
            return job()
        with scratch_folder() as scratch:
            packed.unpack(home := scratch.resolve() / "entry")
            player = job.entrant.player.moved_to(home)
            sandbox = job.sandbox.prepared(player.interpreters())
            return replace(job, entrant=replace(job.entrant, player=player), sandbox=sandbox)()
    except InputError as error:
        raise type(error)(f"a worker on {os.uname().nodename} refuses: {error}") from None
