"""Where a key may go, and the keys of a config that concern models and trusted code."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bj_bench import harness
from bj_bench.engine import InputError
from bj_bench.harness.config.inline import config_document
from bj_bench.harness.config.tournament import Overrides, load_plan
from bj_bench.harness.models.endpoint import key_of
from support.endpoint import Response, completion, error
from support.runs import CAUTIOUS, bj_bench, player, tournament, write_config

KEY = "sk-made/up-for-these-tests-0123456789"
LOCAL = {"model": "m", "base_url": "http://127.0.0.1/v1"}


def planned(entry):
    """Read a config, and send nothing."""
    config = config_document({"decks": {"count": 1}, "players": [entry]})
    return load_plan(config, Path(), Overrides()).entrants[0].player


def files_with_the_key():
    files = filter(Path.is_file, Path().rglob("*"))
    return [file for file in files if KEY[-20:].encode() in file.read_bytes()]


def test_the_default_key_is_only_for_the_default_host(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert key_of(planned({"model": "m"})) == KEY != key_of(planned(LOCAL))
    monkeypatch.delenv("OPENAI_API_KEY")
    with pytest.raises(InputError, match="OPENAI_API_KEY holds no key"):
        key_of(planned({"model": "m"}))


def test_nothing_meant_for_the_default_host_goes_elsewhere(endpoint, monkeypatch, without_reports):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Key: {KEY}\nAuthorization: Bearer {KEY}")
    tournament([endpoint.player()], 1)
    assert endpoint.requests and KEY not in str(endpoint.requests)


@pytest.mark.parametrize(
    "echo",
    [
        completion(f"{KEY}?", reasoning=KEY),
        error(401, f"bad key {KEY}"),
        Response(200, KEY.replace("/", r"\/").encode()),
    ],
)
def test_an_echoed_key_is_kept_nowhere(endpoint, monkeypatch, echo):
    monkeypatch.setenv("MY_KEY", KEY)
    endpoint.model = lambda request: echo
    done = bj_bench("run", write_config([endpoint.player(api_key_env="MY_KEY")], 1))
    assert endpoint.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert "$MY_KEY" in done.stdout + done.stderr and KEY[-20:] not in done.stdout + done.stderr
    assert not files_with_the_key()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (LOCAL | {"api_key": KEY}, "the nearest known key is 'api_key_env'"),
        (LOCAL | {"api_key_env": KEY}, "the name of an environment variable"),
        (LOCAL | {"api_key_env": "gsk_0123456789"}, "in `api_key_env` holds no key"),
        (LOCAL | {"params": {"api_key": KEY}}, "'api_key' cannot be"),
        (LOCAL | {"sweep": {"stream": [True]}}, "'stream' cannot be"),
        (LOCAL | {"params": {"user": KEY}, "api_key_env": "MY_KEY"}, "holds a key"),
        (LOCAL | {"base_url": f"http://me:{KEY}@127.0.0.1/v1"}, "no password"),
        (LOCAL | {"base_url": f"http://127.0.0.1/v1?key={KEY}"}, "no password"),
        (LOCAL | {"base_url": "localhost:8000"}, "http://"),
        (LOCAL | {"asks": ["bet", "split"]}, "'decide', 'bet' or 'insure'"),
        (LOCAL | {"path": "bot.py"}, "`model` excludes"),
        (LOCAL | {"probe": False}, "`probe` applies only"),
        (LOCAL | {"prompt": "absent.j2"}, "no prompt found"),
        ({"builtin": "basic", "concurrency": 2}, "`concurrency` needs a `model`"),
    ],
)
def test_a_bad_entry_is_refused_without_quoting_a_key(monkeypatch, entry, cause):
    monkeypatch.setenv("MY_KEY", KEY)
    with pytest.raises(InputError, match=cause) as raised:
        key_of(planned(entry))
    assert "0123456789" not in str(raised.value)


def test_trusted_code_gets_the_variables_that_it_is_given_and_no_probe(write, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    monkeypatch.setenv("OTHER", "not passed on")
    monkeypatch.setattr("bj_bench.harness.jobs.probe.Probe.__call__", None)
    source = """
        import os
        def decide(view):
            print(os.environ["MY_KEY"], os.environ.get("OTHER"))
            raise ValueError(os.environ["MY_KEY"])
    """
    players = [{"path": str(write("bot.py", source)), "env": ["MY_KEY"], "probe": False}]
    results = tournament(players, 1, sandbox="process")
    assert (results.folder / results.players[0].output).read_text() == "$MY_KEY None\n"
    assert "$MY_KEY" in results.players[0].fault_reports[0].message and not files_with_the_key()
    for sandbox in ("full", "wasm"):
        with pytest.raises(InputError, match="needs --sandbox process"):
            tournament(players, sandbox=sandbox)
    monkeypatch.delenv("MY_KEY")
    with pytest.raises(InputError, match="`env` names MY_KEY"):
        tournament(players, sandbox="process")


@pytest.mark.parametrize("entry", ["bot", pytest.param("bot.zip", marks=pytest.mark.long)])
def test_the_size_of_an_entry_is_a_limit(write, unprobed, without_reports, entry):
    files = write("bot/player.py", CAUTIOUS), write("bot/weights", bytes(2**20 + 1))
    with ZipFile("bot.zip", "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file)
    small = tournament([{"path": entry}], 1, sandbox="process", limits={"entry_mb": 1})
    assert "or 1 MB" in player(small, "bot").fault_reports[0].message
    assert not harness.check(entry, config="config.yaml", sandbox="process", decks=1).passed
    assert not tournament([{"path": entry}], 1, sandbox="process").players[0].faults


@pytest.mark.long
def test_an_entry_of_260_mb_plays(write, unprobed):
    write("bot/player.py", CAUTIOUS)
    with Path("bot/weights").open("wb") as weights:
        weights.truncate(260 * 2**20)
    results = tournament([{"path": "bot"}], 1, sandbox="process", limits={"entry_mb": 300})
    assert player(results, "bot").status == "ranked"
