"""Gates, earlier versions of a player, and the check of a pull request's entries."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bj_bench.engine import InputError
from support.git import commit_all, git, needs_git
from support.runs import CAUTIOUS, ROOT, bj_bench, needs_sandbox, rows, tournament, write_config

pytestmark = pytest.mark.usefixtures("unprobed")

TWIN = {"builtin": "threshold", "name": "twin", "params": {"limit": 12}}
GATES = [
    ({"player": "threshold", "beats": "random"}, True),
    ({"player": "random", "beats": "threshold"}, False),
    ({"player": "cautious", "beats": "random"}, True),
    ({"player": "twin", "beats": "cautious"}, False),
    ({"player": "twin", "not_worse_than": "cautious"}, True),
    ({"player": "threshold", "not_worse_than": "twin"}, False),
    ({"player": "threshold", "not_worse_than": "twin", "margin": 0.5}, True),
    ("no_faults", True),
]


@pytest.mark.long
def test_each_gate_is_judged_on_evidence():
    players, (gates, expected) = ["cautious", TWIN, "threshold", "random"], zip(*GATES, strict=True)
    assert (
        tuple(each.passed for each in tournament(players, 8000, gates=[*gates]).gates) == expected
    )
    for gate in tournament(players, 3, gates=[*gates[:-1]]).gates:
        assert not gate.passed and gate.reason.startswith("too few decks to tell")


def test_a_run_that_may_stop_early_waits_for_its_gates():
    players, gates = ["random", "basic", "cautious"], [{"player": "cautious", "beats": "basic"}]
    gated, free = (
        tournament(players, 10**5, until_decided=True, gates=each) for each in (gates, [])
    )
    assert gated.passed and gated.decks["count"] > free.decks["count"]


@needs_sandbox
def test_a_failed_gate_is_named_and_exits_1(write):
    gates = [{"player": "cautious", "max_faults": 0}, {"max_faults": 3}]
    done = bj_bench("run", write_config(["cautious", str(write("bot.py", "def"))], gates=gates))
    assert done.returncode == 1
    assert done.stdout.splitlines()[-2:] == [
        "Gate passed: cautious has no faults: 5 decks rule out a fault rate above 1 deck in 2",
        "Gate FAILED: every player has at most 3 faults: bot could not start",
    ]


@pytest.mark.parametrize(
    ("gate", "message"),
    [
        ({"player": "basic", "beats": "cautios"}, "'cautios' is not a player; the nearest is"),
        ({"player": "basic", "beats": "basic"}, "cannot be compared with itself"),
        ({"beats": "basic"}, "say which `player`"),
        ({"player": "basic"}, "give one of `beats`"),
        ({"player": "basic", "beats": "cautious", "margin": 1}, "applies only to `not_worse_than`"),
    ],
)
def test_a_bad_gate_is_refused_before_any_play(gate, message):
    with pytest.raises(InputError, match=rf"config.yaml, line \d+: .*{message}"):
        tournament(["cautious", "basic"], gates=[gate])


@needs_git
@needs_sandbox
@pytest.mark.parametrize(("path", "file"), [("a/bot.py", "a/bot.py"), ("a/bot", "a/bot/player.py")])
def test_a_player_is_compared_with_an_earlier_version_of_itself(write, path, file):
    write(file, CAUTIOUS.replace("12", "17"))
    commit_all()
    write(file, CAUTIOUS)
    players = ["threshold", path, {"path": path, "revision": "HEAD"}]
    results = tournament(players, 100, gates=[{"player": "bot", "beats": "bot@HEAD"}])
    assert results.passed
    assert rows(results, "bot@HEAD") == rows(results, "threshold")
    with pytest.raises(InputError, match=rf"line \d+: git cannot give {path} at '--nothing'"):
        tournament([{"path": path, "revision": "--nothing"}])


@needs_git
@needs_sandbox
@pytest.mark.long
def test_only_entries_are_taken_from_a_request_and_only_its_own_are_checked(write):
    config = write("configs/leaderboard.yaml", "{decks: {count: 1}, players: [cautious]}")
    write("submissions/old.py", "def")
    write("submissions/leaving.py", CAUTIOUS)
    base = commit_all()

    def check_request():
        request = commit_all()
        git("checkout", "-q", base)
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        command = [ROOT / ".ci/check-entries", request]
        return subprocess.run(
            command, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )

    write(config, "not a config")
    write("submissions/$(a) b/player.py", CAUTIOUS)
    os.remove("submissions/leaving.py")
    done = check_request()
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "$(a) b passed.")
    assert sorted(os.listdir("submissions")) == ["$(a) b", "old.py"]

    mine = write("submissions/old.py", "work in progress")
    refused = subprocess.run([ROOT / ".ci/check-entries", base], capture_output=True, text=True)
    assert (refused.returncode, mine.read_text()) == (1, "work in progress")
    assert "uncommitted changes" in refused.stderr

    write("submissions/old.py", "def")
    write("submissions/bad.py", "def")
    shutil.rmtree("submissions/$(a) b")
    assert check_request().returncode == 1

    shutil.rmtree("submissions")
    os.symlink("configs", "submissions")
    assert "must stay a plain folder" in check_request().stderr


@needs_git
@needs_sandbox
def test_a_revision_has_what_a_checkout_would_have(write):
    write(".gitattributes", "limit.txt export-ignore\n*.py export-subst\n")
    write("a/bot/limit.txt", "12")
    write(
        "a/bot/player.py", CAUTIOUS.replace("12", "int(open('limit.txt').read())") + "# $Format:%H$"
    )
    commit_all()
    index = Path(".git/index").read_bytes()
    now, before = tournament(["a/bot", {"path": "a/bot", "revision": "HEAD"}]).players
    assert (before.name, before.faults, before.sha256) == ("bot@HEAD", 0, now.sha256)
    assert Path(".git/index").read_bytes() == index


@needs_sandbox
def test_a_gate_fails_if_neither_player_can_start_and_no_time_is_wasted(write):
    players = [str(write(name, "import nosuchlib")) for name in ("old.py", "bot.py")]
    gates = [{"player": "bot", "not_worse_than": "old"}]
    results = tournament(players, 200_000, until_decided=True, gates=gates)
    assert (results.passed, results.decks["count"]) == (False, 64)
    assert results.gates[0].reason == "bot could not start and old could not start"
