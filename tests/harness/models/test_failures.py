"""Outages, bad replies, limits and resuming."""

import itertools
import json
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from bj_bench import harness
from bj_bench.engine import InputError
from support.endpoint import MockEndpoint, Response, cautious, completion, error
from support.runs import COMMAND, bj_bench, needs_posix, player, rows, tournament, write_config

pytestmark = pytest.mark.usefixtures("without_reports")

HANDS = {"preset": "casino", "rounds": 1}


def test_a_passing_outage_is_retried_and_costs_nothing(endpoint):
    outages = {1: 429, 2: 500, 7: 503}
    endpoint.model = lambda e: (
        error(outages[e.number], "busy") if e.number in outages else cautious(e)
    )
    results = tournament(["cautious", endpoint.player()], 10, rules=HANDS)
    assert rows(results, "mock") == rows(results, "cautious")
    assert len(endpoint.requests) == player(results, "mock").model.calls + len(outages)


@pytest.mark.parametrize(
    ("outage", "cause"),
    [
        (error(429, "slow down"), "429 after retries: slow down"),
        (Response(502, b"<h1>\x1b[2Jgateway"), r"502 after retries: <h1>\x1b[2Jgateway"),
        (Response(200, {"error": "upstream"}), 'sent no chat completion: {"error": "upstream"}'),
        (completion("hit", "error"), "sent no chat completion"),
    ],
)
def test_a_lasting_outage_stops_the_run_and_no_call_is_paid_twice(endpoint, outage, cause):
    endpoint.model = lambda request: outage if request.number > 6 else cautious(request)
    config = write_config(["cautious", endpoint.player()], 12, rules=HANDS)
    done = bj_bench("run", config, "--out", "run")
    assert done.returncode == 2 and cause in done.stderr and "--resume" in done.stderr
    with Path("run/unfinished/calls.jsonl").open("a") as calls:
        calls.write('{"player": "torn')
    endpoint.model, endpoint.requests = cautious, []
    results = harness.run(config, out="run", resume=True)
    assert rows(results, "mock") == rows(results, "cautious")
    kept = [*map(json.loads, Path("run/calls.jsonl").read_text().splitlines())]
    assert len(endpoint.requests) + 6 == player(results, "mock").model.calls == len(kept)


def trickle(endpoint):
    return (b" " for _ in range(500) if not endpoint.closing.wait(0.01))


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lambda endpoint: endpoint.closing.wait(5) and "hit", "timed out"),
        (lambda endpoint: Response(200, trickle(endpoint)), "timed out"),
        (lambda _: Response(200, itertools.repeat(b"[" * 2**20, 64)), "sent no chat completion"),
    ],
)
def test_a_reply_is_bounded_in_time_and_size(endpoint, monkeypatch, model, cause):
    monkeypatch.setattr("bj_bench.harness.models.endpoint.RETRIES", 0)
    endpoint.model = lambda _: model(endpoint)
    seconds = 0.1 if cause == "timed out" else 30
    with pytest.raises(InputError, match=cause) as raised:
        tournament([endpoint.player()], limits={"call_seconds": seconds})
    assert len(str(raised.value)) < 700


@pytest.mark.long
def test_a_timeout_and_a_dropped_connection_are_retried(endpoint):
    def model(request):
        if request.number == 2:
            raise ConnectionError
        return endpoint.closing.wait(5) if request.number == 1 else cautious(request)

    endpoint.model = model
    results = tournament(["cautious", endpoint.player()], 1, limits={"call_seconds": 1})
    assert rows(results, "mock") == rows(results, "cautious")


def test_a_server_that_is_not_running_is_named(endpoint, monkeypatch):
    monkeypatch.setattr("bj_bench.harness.models.endpoint.RETRIES", 0)
    with MockEndpoint() as gone:
        pass
    with pytest.raises(InputError, match=f"{gone.url}/ cannot be reached"):
        tournament([gone.player()])


@pytest.mark.parametrize("status", [400, 401, 404])
def test_a_wrong_key_model_or_parameter_stops_the_run_at_the_first_call(endpoint, status):
    endpoint.model = lambda request: error(status, "its own words")
    with pytest.raises(InputError, match=f"answers {status}: its own words"):
        tournament([endpoint.player(concurrency=32)], 100, rules=HANDS)
    assert len(endpoint.requests) == 1


@pytest.mark.parametrize(
    ("reply", "code", "words"),
    [
        (completion(None), "empty_reply", "was empty"),
        (completion("Well, if I hit", "length"), "cut_off_reply", "was cut off"),
        (completion(None, refusal="I won't stand for it"), "refused_reply", "was a refusal"),
        (completion("hit", "content_filter"), "refused_reply", "was a refusal"),
        (completion("hit or stand"), "unclear_reply", "did not name exactly one"),
    ],
)
def test_a_bad_reply_is_asked_again_twice_and_then_forfeits(endpoint, reply, code, words):
    endpoint.model = lambda request: reply
    results = tournament([endpoint.player(concurrency=1)], 50, limits={"faults": 1})
    (fault,) = (mock := player(results, "mock")).fault_reports
    assert (fault.kind, fault.code) == ("illegal", code) and words in fault.message
    assert [len(each.body["messages"]) for each in endpoint.requests] == [1, 3, 5]
    assert words in endpoint.requests[1].body["messages"][-1]["content"]
    assert (mock.model.calls, mock.model.reasks) == (3, 2)
    assert bj_bench("show", results.folder, fault.deck).stdout.count("reply") >= 3


def test_an_answer_to_a_reask_counts(endpoint):
    endpoint.model = lambda each: cautious(each) if len(each.body["messages"]) == 3 else "Hmm."
    results = tournament(["cautious", endpoint.player()], 1)
    assert rows(results, "mock") == rows(results, "cautious")
    assert 2 * player(results, "mock").model.reasks == len(endpoint.requests)


def test_the_limit_on_calls_holds_across_resumes(endpoint):
    def run(calls, **keys):
        players = ["cautious", endpoint.player(**keys)]
        config = write_config(players, 25, rules=HANDS, limits={"calls": calls})
        return harness.run(config, out="run", resume=True)

    for limit in (10, 10, 15):
        with pytest.raises(InputError, match=f"its limit of {limit} calls"):
            run(limit)
        assert len(endpoint.requests) == limit
    with pytest.raises(InputError, match="a change to the player 'mock'"):
        run(100, asks=["decide", "bet"])
    assert player(run(100, concurrency=2), "mock").model.calls == len(endpoint.requests)


def test_a_missing_client_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(InputError, match=r"extra \[llm\]"):
        tournament([{"model": "m", "base_url": "http://127.0.0.1/v1"}])
    assert not Path("runs").exists()


@needs_posix
@pytest.mark.long
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_a_resume_repeats_only_the_calls_that_were_in_flight(endpoint, ending):
    released = threading.Event()
    endpoint.model = lambda each: (each.number <= 20 or released.wait(60)) and cautious(each)
    config = write_config(["cautious", endpoint.player(concurrency=4)], 40, rules=HANDS)
    command = [*COMMAND, "run", config, "--out", "run"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        deadline = time.monotonic() + 60
        while len(endpoint.requests) < 24 and time.monotonic() < deadline:
            time.sleep(0.01)
        process.send_signal(getattr(signal, ending))
        assert "Traceback" not in process.communicate(timeout=20)[1]
    released.set()
    assert len(endpoint.requests) == 24
    results = harness.run(config, out="run", resume=True)
    assert rows(results, "mock") == rows(results, "cautious")
    assert len(endpoint.requests) == player(results, "mock").model.calls + 4
