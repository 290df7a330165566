"""What a job needs to be played on another machine, which shares no disk with this one."""

import platform
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from bj_bench import engine, players
from bj_bench.engine import InputError

from ..core.scratch import scratch_folder
from ..entrants.submission import Submission, hash_source

Files = dict[str, bytes]  # the content of each file, by its path within a folder


def packed_files(submission: Submission) -> Files:
    files = (file for file in submission.home.rglob("*") if file.is_file())
    return {file.relative_to(submission.home).as_posix(): file.read_bytes() for file in files}


@cache
def source_hash() -> str:
    """Hash bj-bench itself, since two machines agree on results only if they run the same code."""
    return hash_source(
        Path(engine.__path__[0]), Path(__file__).parents[1], Path(players.__path__[0])
    )


def run_remotely(job: Any, packed: Files | None, expected_source: str) -> Any:
    """Call a job or a probe on a cluster's worker, confined by what that machine has."""
    try:
        if source_hash() != expected_source:
            raise InputError("it has another version of bj-bench")
        if packed is None:
            return job()
        with scratch_folder() as scratch:
            home = scratch.resolve() / "entry"
            for name, content in packed.items():
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                (home / name).write_bytes(content)
            player = job.entrant.player.moved_to(home)
            sandbox = job.sandbox.prepared(player.interpreters())
            return replace(job, entrant=replace(job.entrant, player=player), sandbox=sandbox)()
    except InputError as error:
        raise type(error)(f"a worker on {platform.node()} refuses: {error}") from None
