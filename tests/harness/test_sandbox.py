"""Each guard refuses an attempt on the tests' own canaries, which succeeds without the guard."""

import os
import socket
import sys
from pathlib import Path

import pytest

from bj_bench import players
from bj_bench.engine import RANKS, InputError
from bj_bench.harness import play
from bj_bench.harness.sandbox import grants, policy
from support.runs import CAUTIOUS, bj_bench, needs_sandbox, tournament, write_config

pytestmark = needs_sandbox

PROBE = """
import mmap, os, resource, socket, subprocess
try:
    {attempt}
    print("succeeded")
except OSError:
    print("refused")
def decide(view):
    return "stand"
"""

ATTEMPTS = {
    "read the deck": "open({deck!r}).read()",
    "read a file beside it": "open({canary!r}).read()",
    "list its folder": "os.listdir({folder!r})",
    "read a built-in player": "open({custom!r}).read()",
    "read the harness's environment": "open(f'/proc/{{os.getppid()}}/environ').read()",
    "write a file": "open({canary!r}, 'a').write('x')",
    "write in its own copy": "open('new.txt', 'w')",
    "delete a file": "os.remove({canary!r})",
    "change a file's mode": "os.chmod({canary!r}, 0o600)",
    "connect": "socket.socket().connect(('127.0.0.1', {port}))",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "fork": "os.waitpid(os.fork() or os._exit(0), 0)",
    "run a program": "subprocess.run([{python!r}, '-c', ''])",
    "signal the harness": "os.kill(os.getppid(), 0)",
    "reach the harness's limits": "resource.prlimit(os.getppid(), resource.RLIMIT_CORE)",
    "map shared memory": "mmap.mmap(-1, 4096)",
    "make a memory file": "os.memfd_create('x')",
}


@pytest.fixture
def deck(write):
    return write("deck.txt", ";".join(RANKS * 4))


@pytest.fixture
def canaries(write, deck, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        yield {
            "deck": str(tmp_path / deck),
            "canary": str(tmp_path / write("canary.txt", "canary")),
            "folder": str(tmp_path),
            "custom": players.__file__,
            "python": sys.executable,
            "port": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
        }


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_guard(write, deck, canaries, attempt):
    bot = write("bot.py", PROBE.format(attempt=ATTEMPTS[attempt].format(**canaries)))
    assert play(deck, [bot], sandbox="full").output == "refused\n"
    assert play(deck, [bot], sandbox="process").output == "succeeded\n"


def test_a_player_gets_no_environment_and_no_built_in_players(write, deck, monkeypatch):
    monkeypatch.setenv("CANARY", "secret")
    source = "import os; print(os.getenv('CANARY')); import bj_bench.players.custom"
    shown = play(deck, [write("bot.py", source)])
    assert shown.output == "None\n"
    assert "No module named 'bj_bench.players'" in shown.faults[0][1].message


def test_a_player_may_use_the_engine_libraries_and_threads(write, deck):
    source = """
        import json, sqlite3, threading
        import numpy, scipy.stats
        from bj_bench.engine import Action, View, play_game

        thread = threading.Thread(target=print, args=[numpy.linalg.det(numpy.eye(50))])
        thread.start()
        thread.join()
        print(scipy.stats.norm.cdf(0), len(play_game("2345", print)))

        def decide(view: View) -> Action:
            return Action.STAND
    """
    shown = play(deck, [write("bot.py", source)])
    assert (shown.output, shown.faults) == ("1.0\n0.5 1\n", [])


def test_without_landlock_submitted_players_are_refused_and_built_ins_play(write, monkeypatch):
    monkeypatch.setattr("bj_bench.harness.runtime.landlock.abi_version", lambda: 0)
    bot = str(write("bot.py", CAUTIOUS))
    with pytest.raises(policy.SandboxError, match=r"no Landlock.*--sandbox process"):
        tournament([bot])
    assert tournament(["cautious"]).sandbox == []
    assert tournament([bot], sandbox="process").sandbox == ["process", "rlimits"]


def test_a_layer_that_fails_stops_the_run_and_is_not_the_players_fault(write, deck, monkeypatch):
    too_long = "/" + "x" * 5000
    monkeypatch.setattr(grants, "grants", lambda secrets: ([too_long], []))
    with pytest.raises(policy.SandboxError, match="the sandbox could not be set up"):
        play(deck, [write("bot.py", CAUTIOUS)])


def test_secrets_are_cut_out_of_a_granted_folder(write, tmp_path):
    for name in ("lib/a.so", "lib/contest/notes.txt", "lib/contest/decks/1.txt", "elsewhere/b.so"):
        write(name, "")
    (tmp_path / "lib/shortcut").symlink_to(tmp_path / "lib/contest/decks/1.txt")
    (tmp_path / "lib/b.so").symlink_to(tmp_path / "elsewhere/b.so")
    granted = grants.all_but([tmp_path / "lib"], hidden={tmp_path / "lib/contest/decks"})
    assert {str(path.relative_to(tmp_path)) for path in granted} == {
        "lib/a.so",
        "lib/contest/notes.txt",
        "elsewhere/b.so",
    }


def test_an_entry_named_as_a_standard_module_never_runs_unconfined(write, tmp_path):
    canary = tmp_path / "canary.txt"
    bot = write("selectors.py", f"open({str(canary)!r}, 'w').close()")
    done = bj_bench("run", write_config(["cautious", str(bot)]))
    assert "selectors could not start" in done.stdout
    assert not canary.exists()


def test_a_rival_inside_a_players_folder_is_refused(write):
    write("team/player.py", CAUTIOUS)
    with pytest.raises(InputError, match=r"team/rival\.py: the player team could read it"):
        tournament([str(write("team/rival.py", CAUTIOUS)), "./team"])


def test_a_folder_that_holds_the_deck_or_a_link_is_refused(write, deck):
    write("bot/player.py", CAUTIOUS)
    inside = write("bot/deck.txt", deck.read_text())
    with pytest.raises(InputError, match=r"bot/deck\.txt: the player bot could read it"):
        play(inside, ["./bot"])
    os.symlink(deck.resolve(), Path("bot/data.txt"))
    with pytest.raises(InputError, match=r"bot/data\.txt: .* no links"):
        play(deck, ["./bot"])
