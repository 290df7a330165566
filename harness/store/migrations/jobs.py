"""The finished jobs in the checkpoints of earlier releases."""

import hashlib
import json
import sqlite3
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bj_bench.engine.arrays import Integers
from bj_bench.engine.game import open_table, replay_moves
from bj_bench.engine.rulesets.moves import BitCodec
from bj_bench.engine.rulesets.outcome import Outcome
from bj_bench.engine.rulesets.registry import rule_set

from ...jobs.job import Job, JobResult
from ..job_codec import build_result, encode_result


def take_format_1_jobs(checkpoint: sqlite3.Connection) -> Iterator[tuple[int, int, bytes]]:
    """Yield each job's first deck, player and newly encoded result, and then drop their table.

    Format 1 laid a job's arrays end to end, with their types and shapes in the JSON beside them.
    """
    if not checkpoint.execute("PRAGMA table_info(jobs)").fetchall():
        return
    query = "SELECT first_deck, player, CAST(json AS BLOB), arrays FROM jobs"
    for first_deck, player, text, data in checkpoint.execute(query):
        try:
            details = json.loads(text)
            layout = [("", kind, tuple(shape)) for kind, shape in details["arrays"]]
            (arrays,) = np.frombuffer(data, layout)
            encoded = encode_result(build_result(details, list(arrays)))
        except (ValueError, TypeError, LookupError, SyntaxError):
            continue  # it is damaged, and will be played again
        yield first_deck, player, encoded
    checkpoint.execute("DROP TABLE jobs")


def upgraded_format_1_job(job: Job, result: JobResult) -> JobResult | None:
    """Check and complete a job by replaying its moves, or return None if they disagree with it.

    Format 1 had no checksums, and lacked the squares of the rounds' gains.
    Moves say nothing past a fault, so a job with any fails this check, and is played again.
    """
    decks = job.decks.ready()
    table = open_table(decks, job.rules)
    try:
        list(replay_moves(table, result.record))
        luck = job.luck_of(table, decks)
        follows = (
            not result.faults
            and result.digest == hashlib.sha256(table.logs.data).digest()
            and result.logs == [table.log(game) for game in range(job.logs_wanted)]
            and np.array_equal(_as_rows(result.outcome), _as_rows(table.outcome()))
            and np.allclose(result.luck, luck, rtol=0.01, atol=0.01)
        )
    except (ValueError, IndexError):
        return None
    return replace(result, outcome=table.outcome()) if follows else None


def upgraded_format_3_job(job: Job, result: JobResult) -> JobResult | None:
    """Measure again the luck of a job with faults, or return None if it must be played again.

    Format 3 could miss the luck of a game's last peek, and of cards shown to a process that was
    then lost. Only the second can happen where moves are bits, which do not show where games end.
    """
    if not (result.faults and job.luck_wanted):
        return result
    if isinstance(rule_set(job.rules).moves, BitCodec):
        return None if any(fault.lost_process for fault in result.faults) else result
    table = open_table(decks := job.decks.ready(), job.rules)
    deque(replay_moves(table, result.record), maxlen=0)
    return replace(result, luck=job.luck_of(table, decks))


def _as_rows(outcome: Outcome) -> Integers:
    return np.array([*outcome[:3], *(outcome.money or [])[:2]])
