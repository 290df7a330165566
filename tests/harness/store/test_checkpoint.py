"""The store of an unfinished run's jobs."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from dataclasses import astuple, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

from bj_bench.engine import InputError, Rules
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.luck.tracker import Luck
from bj_bench.engine.specs import SPECS
from bj_bench.harness.core.faults import Fault
from bj_bench.harness.core.metrics import MONEY, default_metric
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.entrants.kinds import DebuggedModule
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.store.checkpoint import Checkpoint
from bj_bench.harness.store.job_codec import encode_result
from bj_bench.harness.store.locating import read_start
from support.runs import SEED
from support.surface import RELEASE


def as_lists(value):
    if isinstance(value, np.ndarray):
        return value.dtype, value.tolist()
    return [*map(as_lists, value)] if isinstance(value, tuple) else value


@pytest.mark.parametrize("preset", SPECS)
def test_a_result_reads_back_whole(preset):
    rules, decks = Rules(preset=preset), shuffled_decks(SEED, range(5))
    job = Job(Entrant.built_in("basic"), decks, rules, metric=default_metric(rules))
    result = replace(job, logs_wanted=2, luck_wanted=3)()
    result = replace(result, faults=[Fault(2, 3, "crash", "ż\0", "here")], output=b"\xff\0")
    with closing(Checkpoint(Path("store"))) as checkpoint:
        checkpoint.upgrade()
        checkpoint.add_job(1, 2, result)
        assert (checkpoint.has_sound_job(1, 1, None), checkpoint.job(1, 1)) == (False, None)
        assert as_lists(astuple(checkpoint.job(1, 2))) == as_lists(astuple(result))


def test_a_migration_that_fails_leaves_the_old_jobs_as_they_were():
    shutil.copy(RELEASE / "runs/unfinished/unfinished/progress.sqlite", "store")
    with closing(Checkpoint(Path("store"))) as checkpoint:
        encoding = "bj_bench.harness.store.migrations.jobs.encode_result"
        failing = patch(encoding, side_effect=[b"", KeyboardInterrupt])
        with failing, pytest.raises(KeyboardInterrupt):
            checkpoint.upgrade()
        checkpoint.upgrade()
        found = [checkpoint.job(1, player) is not None for player in range(1, 7)]
        assert found == [True] * 5 + [False]


def test_an_old_job_with_faults_has_its_luck_measured_again(write):
    bot = DebuggedModule(write("bot.py", "def decide(view): assert view.total < 20; return 0"), "")
    rules, decks = Rules(preset="casino", pot=5), shuffled_decks(SEED, range(40))
    job = Job(Entrant("bot", "", bot), decks, rules, metric=MONEY, luck_wanted=len(decks))
    right = job()
    data = encode_result(replace(right, luck=Luck(*np.zeros((2, len(decks))))))
    checksum = hashlib.sha256(b"(1, 1, 3)" + data).hexdigest()
    with closing(Checkpoint(Path("store"))) as checkpoint:
        checkpoint.upgrade()
    with closing(sqlite3.connect("store")) as store, store:
        store.execute("INSERT INTO results VALUES (1, 1, ?, ?)", (data, checksum))
    with closing(Checkpoint(Path("store"))) as checkpoint:
        assert right.faults and checkpoint.has_sound_job(1, 1, job)
        assert as_lists(checkpoint.job(1, 1).luck) == as_lists(right.luck)


def test_a_later_format_is_refused():
    with closing(sqlite3.connect("store")) as store:
        store.execute("PRAGMA user_version = 99")
    with closing(Checkpoint(Path("store"))) as checkpoint, pytest.raises(InputError, match="later"):
        checkpoint.upgrade()
    Path("out/unfinished").mkdir(parents=True)
    shutil.copy("store", "out/unfinished/progress.sqlite")
    with pytest.raises(InputError, match="later"):
        read_start(Path("out"))
