"""Reading what earlier releases stored."""

import json
import sqlite3
from collections.abc import Iterator

import numpy as np

from ..jobs.job import JobResult
from .job_codec import build_result


def take_format_1_jobs(checkpoint: sqlite3.Connection) -> Iterator[tuple[int, int, JobResult]]:
    """Yield each job's first deck, player and result, and then drop their table.

    Format 1 laid a job's arrays end to end, with their types and shapes in the JSON beside them.
    """
    if not checkpoint.execute("PRAGMA table_info(jobs)").fetchall():
        return
    for first_deck, player, text, data in checkpoint.execute("SELECT * FROM jobs"):
        details = json.loads(text)
        (arrays,) = np.frombuffer(
            data, [("", kind, tuple(shape)) for kind, shape in details["arrays"]]
        )
        yield first_deck, player, build_result(details, list(arrays))
    checkpoint.execute("DROP TABLE jobs")
