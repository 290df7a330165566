"""What a job needs to be played on another machine, which shares no disk with this one."""

import hashlib
import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from bj_bench import engine, harness, players
from bj_bench.engine import InputError
from bj_bench.harness.programs import Program, find_installed
from bj_bench.harness.sandbox.policy import make_policy
from bj_bench.harness.submission import Submission


@dataclass(frozen=True)
class Parcel:
    """A submission's private copy, by each file's path within it."""

    files: dict[str, bytes]

    @classmethod
    def of(cls, submission: Submission) -> Self:
        home = submission.copy.parent
        files = (file for file in home.rglob("*") if file.is_file())
        return cls({file.relative_to(home).as_posix(): file.read_bytes() for file in files})

    def unpack(self, submission: Submission, home: Path) -> Submission:
        for name, content in self.files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(content)
        moved = replace(submission, copy=home / submission.copy.name)
        if (program := submission.program) is None:
            return moved

        old = str(submission.copy.parent)
        folder, *words = (
            each.replace(old, str(home)) for each in (str(program.folder), *program.words)
        )
        if program.called is None:
            os.chmod(words[0], 0o700)
            return replace(moved, program=Program(words, Path(folder)))
        interpreter = find_installed(program.called)
        words[0] = str(interpreter)
        return replace(moved, program=Program(words, Path(folder), interpreter, program.called))


@cache
def source_hash() -> str:
    """Of bj-bench itself: two machines agree on results only if they run the same code."""
    digest = hashlib.sha256()
    for package in (engine, harness, players):
        files = Path(package.__path__[0]).rglob("*")
        for file in sorted(each.as_posix() for each in files if each.suffix in (".py", ".csv")):
            digest.update(Path(file).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def play_away(job: Any, parcel: Parcel | None, expected_source: str) -> Any:
    """Call a job or a probe on a cluster's worker, confined by what that machine has."""
    try:
        if source_hash() != expected_source:
            raise InputError("it has another version of bj-bench")
        if parcel is None:
            return job()
        with TemporaryDirectory(prefix="bj-bench-") as scratch:
            submission = parcel.unpack(job.entrant.submission, Path(scratch).resolve())
            interpreter = submission.program.interpreter if submission.program else None
            policy = make_policy(job.policy.mode, job.policy.secrets, filter(None, [interpreter]))
            entrant = replace(job.entrant, submission=submission)
            return replace(job, entrant=entrant, policy=policy)()
    except InputError as error:
        raise type(error)(f"a worker on {os.uname().nodename} refuses: {error}") from None
