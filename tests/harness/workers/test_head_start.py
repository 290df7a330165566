from unittest.mock import Mock

from bj_bench.harness import run
from bj_bench.harness.workers.head_start import SECONDS, HeadStart
from bj_bench.harness.workers.runner import InProcess
from support.runs import write_config


def test_the_other_runner_gets_only_what_is_left_when_the_time_is_spent(monkeypatch):
    done, heard, other = [], [], Mock(wraps=InProcess())
    monkeypatch.setattr("time.thread_time", lambda: len(done) * SECONDS / 2)
    jobs = [lambda number=number: done.append(number) or number for number in range(4)]
    played = HeadStart(other).map(jobs, bool, lambda _, result: heard.append(result))
    seen = [(result, other.map.call_count) for _, result in played]
    assert seen == [(0, 0), (1, 0), (2, 1), (3, 1)] and heard == [0, 1, 2, 3]


def test_a_short_run_starts_workers_only_if_asked(monkeypatch):
    pool, config = Mock(wraps=InProcess()), write_config(["cautious"], luck="ignore", transcripts=0)
    monkeypatch.setattr("bj_bench.harness.commands.run.Pool", lambda _: pool)
    run(config)
    assert not pool.map.called
    run(config, workers=1)
    assert pool.map.called
