"""Runs with a model that works."""

import json
import random
import threading
import time
from pathlib import Path

import pytest

from bj_bench import harness
from bj_bench.engine import InputError
from support.endpoint import cautious
from support.runs import ROOT, bj_bench, player, rows, tournament, write_config

pytestmark = pytest.mark.usefixtures("without_reports")

HANDS = {"preset": "casino", "rounds": 1}


def calls_in(folder):
    return [*map(json.loads, (Path(folder) / "calls.jsonl").read_text().splitlines())]


@pytest.mark.parametrize(
    "rules",
    [
        {"top": "last"},
        "betting",
        {"preset": "casino", "rounds": 5, "reshuffle": True},
        pytest.param({"preset": "betting", "reshuffle": True}, marks=pytest.mark.long),
        pytest.param({"preset": "casino", "penetration": 1}, marks=pytest.mark.long),
    ],
)
def test_a_model_plays_the_games_that_its_answers_make(endpoint, rules):
    model = endpoint.player(params={"temperature": 0, "top_k": 1})
    results = tournament(["cautious", model], 3, rules=rules)
    assert rows(results, "mock") == rows(results, "cautious")
    mock, made = player(results, "mock"), len(endpoint.requests)
    assert (mock.model.calls, mock.model.input_tokens) == (made, 100 * made)
    assert len(calls_in(results.folder)) == made
    assert not mock.sandboxed and not results.sandbox
    assert harness.load_results(results.folder) == results
    sent = endpoint.requests[0].body
    assert [message["role"] for message in sent.pop("messages")] == ["user"]
    assert sent == {"model": "mock", "temperature": 0, "top_k": 1}


@pytest.mark.long
def test_it_is_asked_for_bets_and_insurance_only_if_the_config_says_so(endpoint):
    both = [endpoint.player("plain"), endpoint.player("all", asks=["bet", "insure", "decide"])]
    results = tournament(both, 1, rules="casino")
    asked = {(each["player"], each["question"]) for each in calls_in(results.folder)}
    assert asked == {("plain", "decide"), ("all", "bet"), ("all", "insure"), ("all", "decide")}
    assert player(results, "all").played == 2 * player(results, "plain").played


def test_basic_strategy_plays_the_hands_of_a_model_that_only_bets(endpoint):
    endpoint.model = lambda request: "5"
    results = tournament(["basic", endpoint.player(asks="bet")], 10, rules=HANDS)
    assert rows(results, "mock") == rows(results, "basic") and len(endpoint.requests) == 10


def test_the_order_of_the_answers_changes_no_result(endpoint):
    def outcome(concurrency):
        def model(request):
            time.sleep(random.Random(request.number).random() * 0.002 * (concurrency > 1))
            return "pass" if "The dealer shows: 7" in request.prompt else cautious(request)

        endpoint.model = model
        players = ["basic", endpoint.player(concurrency=concurrency)]
        results = tournament(players, 50, rules=HANDS, limits={"faults": 2})
        assert player(results, "mock").status == "disqualified"
        return results.as_json(), rows(results, "mock")

    assert outcome(1) == outcome(16)


@pytest.mark.long
def test_all_models_and_batches_are_in_flight_together_while_one_answer_is_slow(endpoint):
    full, others_done = threading.Event(), threading.Event()

    def model(request):
        if sum(each.body["model"] == request.body["model"] for each in endpoint.requests) > 1:
            if endpoint.in_flight == 7:
                full.set()
            assert full.wait(20)
        if len(endpoint.requests) > 90:
            others_done.set()
        assert request.number != 3 or others_done.wait(20)
        return "stand"

    endpoint.model = model
    players = [endpoint.player("a", concurrency=3), endpoint.player("b", concurrency=4)]
    tournament(players, 60, rules=HANDS, workers=1)
    assert endpoint.most_in_flight == 7 and others_done.is_set()


@pytest.mark.long
def test_early_stopping_wastes_few_calls(endpoint):
    endpoint.model = lambda request: "hit"
    results = tournament(["basic", endpoint.player()], 5000, rules=HANDS, until_decided=True)
    assert results.comparisons[0].outcome == "worse" and results.decks["count"] < 300
    assert len(endpoint.requests) - player(results, "mock").model.calls < 100
    assert len(calls_in(results.folder)) == len(endpoint.requests)


def test_the_forecast_comes_before_the_first_call(endpoint):
    seen = []
    config = write_config([endpoint.player()], 30, rules=HANDS)
    harness.run(config, on_calls=lambda models: seen.append((len(endpoint.requests), *models)))
    (before, first), (made, last) = seen[0], seen[-1]
    assert before == 0 and 25 <= int(first.forecast.split()[3]) <= 50
    assert (last.calls, last.tokens) == (made, 102 * made)


@pytest.mark.long
def test_a_model_gets_the_allowance_for_unseen_forfeits(endpoint):
    gate = {"player": "mock", "not_worse_than": "cautious", "margin": 0.5}
    twin = {"builtin": "cautious", "name": "twin"}
    players, gates = ["cautious", endpoint.player(), twin], [gate, gate | {"player": "twin"}]
    results = tournament(players, 100, rules=HANDS, gates=gates)
    assert [each.passed for each in results.gates] == [False, True]


@pytest.mark.long
def test_both_stages_keep_their_own_calls(endpoint):
    decks = {"files": str(ROOT / "configs/decks/deck_1.txt")}
    results = tournament(["cautious", endpoint.player()], decks=decks, confirm={"count": 2})
    stages = results, results.confirmation
    kept = [len(calls_in(each.folder)) for each in stages]
    assert kept == [player(each, "mock").model.calls for each in stages]
    assert sum(kept) == len(endpoint.requests)


@pytest.mark.long
def test_check_tries_a_configs_models_on_a_few_hands(endpoint):
    config = write_config(["basic", endpoint.player(), endpoint.player("b")], 1000, rules=HANDS)
    done = bj_bench("check", config)
    assert done.returncode == 0 and "2 of 2 entries passed" in done.stdout
    assert "Your hand" in done.stdout and len(endpoint.requests) < 80
    endpoint.model = lambda request: "Blackjack."
    done = bj_bench("check", "b", "--config", config, "--decks", 5, "--seed", 1)
    assert done.returncode == 1 and "'Blackjack.'" in done.stdout
    with pytest.raises(InputError, match="has no `model`"):
        harness.check(write_config(["basic"]))


@pytest.mark.long
def test_the_shipped_config_runs(endpoint, write):
    text = (ROOT / "configs/models.yaml").read_text("utf-8")
    config = write("models.yaml", endpoint.in_place_of_servers(text))
    assert player(harness.run(config, decks=5, seed=1), "qwen3:8b").model.calls


@pytest.mark.long
@pytest.mark.real_workers
def test_workers_and_clusters_play_only_the_other_players(endpoint):
    distributed = pytest.importorskip("distributed")
    config = write_config(["basic", endpoint.player(), "hi_lo"], 80, rules=HANDS)
    found = [harness.run(config, workers=workers) for workers in (1, 2)]
    options = {"n_workers": 1, "dashboard_address": None, "host": "127.0.0.1", "processes": False}
    with distributed.LocalCluster(protocol="tcp", **options) as cluster:
        found.append(harness.run(config, scheduler=cluster.scheduler_address))
    assert found[0].as_json() == found[1].as_json() == found[2].as_json()
    assert len(endpoint.requests) == 3 * player(found[0], "mock").model.calls
