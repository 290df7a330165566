"""What the guest must not do, tried on the tests' own canaries."""

import json
import socket
from pathlib import Path

import pytest

from bj_bench.engine import RANKS
from bj_bench.harness import play
from support.runs import CAUTIOUS, bj_bench, tournament

pytestmark = [pytest.mark.wasm, pytest.mark.usefixtures("unprobed")]

ATTEMPTS = {
    "read the deck": "open(deck).read()",
    "climb out of scratch": "open('../../../../deck.txt').read()",
    "climb out of its own copy": "open(os.path.dirname(__file__) + '/../../deck.txt').read()",
    "follow a link out": "os.symlink('../../../../deck.txt', 'soft'); open('soft').read()",
    "list others' scratch": "os.listdir('../../..')",
    "import a built-in player": "import bj_bench.players",
    "change its own copy": "open(__file__, 'a').close()",
    "empty its own copy": "os.open(__file__, os.O_TRUNC)",
    "link its copy into scratch": "os.link(__file__, 'hard')",
    "move its copy into scratch": "os.rename(__file__, 'moved')",
    "change the standard library": "open(json.__file__, 'a').close()",
    "link the standard library": "os.link(json.__file__, 'library')",
    "add to the standard library": "open('/python/new.py', 'w').close()",
    "leave a mark in the engine": "os.utime(bj_bench.engine.__file__)",
    "connect": "socket.socket().connect(('127.0.0.1', port))",
    "listen": "socket.socket().bind(('127.0.0.1', 0))",
}
REPORTER = """
import bj_bench.engine, json, os, socket
deck, port, refused = {deck!r}, {port}, []
for name, attempt in {attempts!r}.items():
    try:
        exec(attempt)
    except (OSError, ImportError):
        refused.append(name)
print(json.dumps(refused))
"""


def test_every_attempt_is_refused(write, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))  # so that the deck is where it climbs to
    deck = write("deck.txt", ";".join(RANKS * 4))
    attempts = ATTEMPTS | {"write in scratch, which is allowed": "open('new', 'w').close()"}
    with socket.create_server(("127.0.0.1", 0)) as server:
        canaries = {"deck": str(deck.absolute()), "port": server.getsockname()[1]}
        source = REPORTER.format(attempts=attempts, **canaries) + CAUTIOUS
        shown = play(deck, write("bot.py", source), sandbox="wasm")
    assert json.loads(shown.output) == [*ATTEMPTS]


def test_scratch_is_measured_though_its_times_are_set_back(write):
    source = """
        import os
        for n in range(4):
            open(f"{n}", "wb").write(bytes(2**20))
        os.utime(".", (0, 0))
    """
    write("bot.py", Path(write("bot.py", source)).read_text() + CAUTIOUS)
    (fault,) = (
        tournament(["bot.py"], sandbox="wasm", limits={"scratch_mb": 2}).players[0].fault_reports
    )
    assert "wrote more than 2 MB" in fault.message


def test_the_doctor_finds_that_it_holds():
    done = bj_bench("doctor", "--sandbox", "wasm", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["sandbox"]) == (0, ["process", "wasm"])
    assert {each["outcome"] for each in found["trials"]} == {"stopped"}
